#pragma once

#include "scenery/keeper.h"

namespace firsthand {

// Shows what is part of the way through a portal at both ends: its items are cut at the entry's plane, and each gets a
// guest at the exit that has the rest.
class Halves {
public:
    // The player, whose body is all the guests that the scenery has so far.
    struct Wearer {
        dvec3 center;  // At the last tick.
        dvec3 camera;  // It may be through a portal that the centre is not.
        dvec3 eye;     // The same place, on the centre's side.
    };

    Halves(Scenery& scenery, const Keeper& keeper) : scenery_(scenery), keeper_(keeper) {}

    // Makes whole what the last frame cut, and sends the guests away.
    void mend();

    // Returns where that has changed shadows, which lasts until the next call.
    std::span<const Disturbance> split(const Entities& entities, const Poser& poser, std::span<const Opening> openings,
                                       const std::optional<Wearer>& wearer);

    // What this entity is cut by, if anything.
    [[nodiscard]] const Opening* opening_around(EntityId id) const;

private:
    void gather(const Entities& entities, const Poser& poser, EntityId id);
    void add_corners(const WorldBounds& box, const dmat4& transform);
    [[nodiscard]] const Opening* find_opening(std::span<const dvec3> centers) const;
    void split_body(const Wearer& wearer);
    void split_traveller(const Entities& entities, const Poser& poser, EntityId id, const std::optional<dvec3>& center);
    [[nodiscard]] Item split_item(Item& item, const Opening& opening) const;

    Scenery& scenery_;
    const Keeper& keeper_;
    std::span<const Opening> openings_;
    std::vector<std::pair<EntityId, const Opening*>> cuts_;
    std::vector<WorldBounds> casters_;  // The halves that cast shadows.
    std::vector<Disturbance> disturbances_;

    // Of the traveller in hand.
    std::vector<EntityId> members_;
    std::vector<dvec3> corners_;
};

}  // namespace firsthand
