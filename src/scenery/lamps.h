#pragma once

#include <vector>

#include "world/content.h"

namespace firsthand {

// A point or spot light in the world, from a scene or from a model's file.
struct Lamp {
    dvec3 position{0};
    vec3 color{1};  // Linear, times its intensity.
    float range = 0;
    vec3 direction{0};
    float cone = 0;         // Degrees, the full angle. 0 unless it is a spot.
    vec4 beam{0, 0, 0, 1};  // A direction's dot product with xyz, plus w, is 0 at the cone's edge and 1 in its core.
    bool shadows = false;
    bool is_held = false;

    bool operator==(const Lamp&) const = default;
    [[nodiscard]] bool shines() const { return color != vec3(0) && range > 0; }

    // What it gives a surface that faces it from `offset` away. shaders/lamps.glsl does the same for pixels.
    [[nodiscard]] vec3 light_at(const vec3& offset) const;
};

// Those of one entity, were it at `transform`, whether or not it is enabled.
void visit_lamps(const Entities& entities, EntityId id, const Content& content, const dmat4& transform,
                 FunctionRef<void(Lamp)> visit);

}  // namespace firsthand
