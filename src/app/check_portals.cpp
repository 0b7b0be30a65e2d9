#include "app/check_portals.h"

#include <fmt/core.h>

#include <algorithm>

#include "world/portals.h"

namespace firsthand {
namespace {

constexpr Sight fixtures{.bodies = false, .portals = Sight::Portals::shut};

bool is_buried(const Space& space, const Opening& opening) {
    constexpr float thickest_wall = 1.5f;  // m. Any farther, and the back of a face may only be a careless model's.
    const auto hit =
        space.cast({opening.center() + opening.normal() * portal_skin, opening.normal(), thickest_wall}, fixtures);
    return hit && !hit->front;
}

// How far up an upright opening the floor in front of it comes.
double sunk_by(const Space& space, const Opening& opening) {
    const dvec3 top = opening.center() + opening.normal() * 0.1 + dvec3(0, opening.half.y * 0.9, 0);
    const auto floor = space.cast({top, -up, static_cast<float>(opening.half.y * 1.9)}, fixtures);
    return floor && floor->front ? floor->point.y - (opening.center().y - opening.half.y) : 0;
}

}  // namespace

void check_portals(const Level& level, const MoveTuning& tuning, Problems& problems) {
    const Entities& entities = level.entities;
    const auto warn = [&](EntityId id, std::string message) {
        problems.warn({level.file, entities.find<Origin>(id)->line, std::move(message)});
    };
    std::vector<EntityId> linked;
    for (const auto& [id, portal] : entities.all<Portal>()) {
        if (const EntityId other = linked_portal(entities, id)) linked.insert(linked.end(), {id, other});
    }
    for (const auto& [id, portal] : entities.all<Portal>()) {
        if (std::ranges::count(linked, id) == 0 && entities.all<Script>().empty())
            warn(id, "this portal leads nowhere; give it a line such as: Link other_end");
        if (entities.enabled(id) && is_buried(level.space, opening_of(entities, id)))
            warn(id,
                 "this portal is inside a solid, or faces into one; it faces its +Z, and must be within 2 cm of the "
                 "surface");
    }
    for (const Opening& exit : level.space.openings()) {
        const Opening& entry = level.space.openings()[exit.exit];
        if (std::min(entry.frame[1].y, exit.frame[1].y) < 0.99) continue;
        if (const double rise = sunk_by(level.space, exit) - sunk_by(level.space, entry);
            rise > tuning.step_height + 0.01)
            warn(exit.entity, fmt::format("this portal is sunk {:.2f} m deeper in its floor than the other end, which "
                                          "is more than a step; raise it",
                                          rise));
    }
}

}  // namespace firsthand
