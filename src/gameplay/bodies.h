#pragma once

#include "physics/rigid_bodies.h"

namespace firsthand {

struct World;

// Keeps the entities that have a mass and their rigid bodies in step, whichever of the two has changed.
class Bodies {
public:
    void notice(const World& world, EntityId id, bool only_moved);
    void step(World& world);

    // Nothing if the entity has no body.
    [[nodiscard]] std::optional<WorldBounds> bounds(EntityId id) const;

    // The impulse is in kg·m/s. It does nothing to an entity with no body.
    void push(World& world, EntityId id, const dvec3& impulse, const std::optional<dvec3>& at);

private:
    // What the entity held when the two last agreed.
    struct Agreed {
        std::uint64_t build = 0;
        dmat4 transform{1};
        dvec3 velocity{0};
        dvec3 spin{0};
    };

    void write_motion(World& world, EntityId id, const BodyState& state);
    void float_in_water(World& world, EntityId id);

    std::unique_ptr<RigidBodies> rigid_;  // Made for the first body.
    std::map<std::uint32_t, Agreed> agreed_;
};

}  // namespace firsthand
