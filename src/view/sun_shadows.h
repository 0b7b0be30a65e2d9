#pragma once

#include "view/shadow_cache.h"

namespace firsthand {

// The sun's cascades. Each is a square around the eye, not a slice of its view, and moves only by whole texels.
// So shadows never shimmer, turning redraws nothing, and walking redraws a map every few metres.
//
// A portal's exit may be far from the eye, so there can be further sets of cascades, which go to whoever needs them. An
// eye that goes through a portal finds the exit's set already drawn.
class SunShadows {
public:
    SunShadows() = default;
    SunShadows(const WorldBounds& level, const Preset& preset, int set_count);

    // A level that fits in one of the preset's cascades needs none beyond it.
    [[nodiscard]] int cascade_count() const { return count_; }
    [[nodiscard]] int set_count() const { return static_cast<int>(sets_.size()); }
    [[nodiscard]] int layer_count() const { return following_ * set_count() + count_ - following_; }

    void begin_frame(const vec3& to_sun, ShadowCache& cache);

    // Aims each map that must be drawn again. Once all sets are spoken for in a frame, it gives the nearest as it is.
    [[nodiscard]] SunShadowMaps maps_around(const dvec3& point, ShadowCache& cache);

private:
    struct Set {
        SunShadowMaps maps;
        std::uint64_t used_in = 0;  // The frame.
    };

    void turn_to(const vec3& to_sun, ShadowCache& cache);
    [[nodiscard]] Set& choose(const dvec2& focus);
    [[nodiscard]] bool serves(const Set& set, const dvec2& focus) const;
    [[nodiscard]] View view_of(const SunShadowMaps::Cascade& cascade) const;

    WorldBounds level_;
    Preset preset_{};
    int count_ = 0;
    int following_ = 0;  // How many of those move. All sets share a last one that spans the level.
    vec3 to_sun_{0};
    std::vector<Set> sets_;
    std::uint64_t frame_ = 0;
};

}  // namespace firsthand
