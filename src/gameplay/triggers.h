#pragma once

#include <map>

#include "core/bounds.h"
#include "world/rules.h"

namespace firsthand {

struct World;

// Knows what is in which trigger: the player, rigid bodies, projectiles and entities that have health. Those that stand
// still among triggers that stand still cost nothing.
class Triggers {
public:
    void notice(const Entities& entities, EntityId id);

    // Emits `enter` and `leave`.
    void update(World& world);

    struct Immersion {
        double water = -infinity;  // The height of its surface.
        vec3 ladder{0};            // The way that it faces.
    };

    // The media that the entity is in.
    [[nodiscard]] Immersion immersion_of(const Entities& entities, EntityId visitor) const;

    // The share of a move at which it first meets a trigger that lets no portal be shot through it.
    [[nodiscard]] std::optional<double> stops_portals(const Entities& entities, const dvec3& from,
                                                      const dvec3& move) const;

private:
    struct Zone {
        EntityId id;
        WorldBounds bounds;
        dmat4 to_local;  // Without its scale.
        dvec3 half;

        // The share of a move at which a box that reaches `margin` each way from a point first touches it.
        [[nodiscard]] std::optional<double> met_by(const dvec3& from, const dvec3& move, double margin) const;
    };

    [[nodiscard]] static bool holds(const World& world, const Zone& zone, EntityId visitor, const WorldBounds& extent);
    void visit(World& world, EntityId visitor);

    std::map<std::uint32_t, Zone> zones_;  // By serial, as are the others.
    std::map<std::uint32_t, EntityId> visitors_;
    std::map<std::uint32_t, std::vector<EntityId>> zones_of_;
    std::vector<std::pair<WorldBounds, const Zone*>> packed_;
    std::vector<EntityId> stirred_;
    bool zones_changed_ = true;
};

}  // namespace firsthand
