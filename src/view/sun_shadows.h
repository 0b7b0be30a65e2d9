#pragma once

#include "view/shadow_cache.h"

namespace firsthand {

// The sun's cascades. Each is a square around the eye, not a slice of its view, and moves only by whole texels.
// So shadows never shimmer, turning redraws nothing, and walking redraws a map every few metres.
class SunShadows {
public:
    SunShadows() = default;
    SunShadows(const WorldBounds& level, const Preset& preset);

    // A level that fits in one of the preset's cascades needs none beyond it.
    [[nodiscard]] int cascade_count() const { return count_; }

    // Aims each map that must be drawn again.
    const SunShadowMaps& update(const dvec3& eye, const vec3& to_sun, ShadowCache& cache);

private:
    void turn_to(const vec3& to_sun);
    [[nodiscard]] View view_of(const SunShadowMaps::Cascade& cascade) const;

    WorldBounds level_;
    Preset preset_{};
    int count_ = 0;
    bool last_spans_level_ = false;
    vec3 to_sun_{0};
    dvec2 level_half_{0};  // On the light's axes.
    SunShadowMaps maps_;
};

}  // namespace firsthand
