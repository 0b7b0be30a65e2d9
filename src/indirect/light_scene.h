#pragma once

#include "core/random.h"
#include "physics/space.h"
#include "scenery/lamps.h"
#include "scenery/lighting.h"
#include "scenery/scenery.h"

namespace firsthand {

// What one ray finds.
struct Arrival {
    vec3 light{0};
    vec3 albedo{0};     // Of the surface that it came off. Black for the sky.
    float falling = 0;  // How much light falls on that surface, or how bright the sky is.
    float distance = infinity;
    bool from_back = false;
    bool from_inside = false;  // Off the back of a closed shape.
};

// The level as light meets it: all that is opaque, solid or not, with its colours and its lamps.
class LightScene {
public:
    // The fixtures must outlive it.
    explicit LightScene(const Fixtures& fixtures);

    void set_lamps(const std::vector<Lamp>& lamps);

    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] bool is_clear(const dvec3& from, const dvec3& to) const;

    // One sample of the light that reaches `origin` from a direction, off the sky or after one bounce.
    [[nodiscard]] Arrival trace(const dvec3& origin, const vec3& direction, const Lighting& lighting,
                                Random& random) const;

private:
    struct Paint {
        vec3 albedo;
        vec3 emission;
        bool closed;
    };

    // One placed mesh. Its colliders' entity is its place in `placed_`.
    struct Placed {
        const TriangleTree* tree = nullptr;
        const std::vector<std::uint32_t>* indices = nullptr;
        std::vector<std::pair<std::uint32_t, const Item*>> items;  // Each with the end of its triangles.
    };

    [[nodiscard]] Paint paint_at(const RayHit& hit) const;
    [[nodiscard]] vec3 lamplight(const dvec3& point, const vec3& normal, Random& random) const;

    const Fixtures& fixtures_;
    std::vector<Lamp> lamps_;
    std::vector<std::unique_ptr<std::vector<std::uint32_t>>> index_lists_;
    std::vector<Placed> placed_;
    Space space_;
    BoxTree lamp_tree_;  // Relative to the fixtures' centre.
};

[[nodiscard]] inline float brightness(const vec3& color) {
    return glm::dot(color, vec3(0.25f, 0.6f, 0.15f));
}

}  // namespace firsthand
