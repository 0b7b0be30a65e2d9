#include "view/needs.h"

#include <algorithm>

namespace firsthand {

void Needs::foresee(const Level& level) {
    is_scripted = is_scripted || !level.entities.all<Script>().empty();
    portals = portals || may_have_portals(level);
    if (!is_scripted) return;
    std::vector<Lamp> possible;
    const auto add_lamps = [&](const Entities& entities) {
        const auto add = [&](EntityId id) {
            visit_lamps(entities, id, *level.content, dmat4(1), [&](Lamp lamp) { possible.push_back(lamp); });
        };
        for (const auto& row : entities.all<Light>()) add(row.id);
        for (const auto& row : entities.all<ModelShape>()) add(row.id);
    };
    add_lamps(level.entities);
    for (const auto& [name, prefab] : level.prefabs) add_lamps(prefab);
    include(possible);
    fog = true;
    torch = torch || spots;
}

void Needs::include(std::span<const Lamp> all) {
    int shadowed = 0;
    for (const Lamp& lamp : all) {
        lamps = true;
        spots = spots || lamp.cone > 0;
        torch = torch || (lamp.cone > 0 && lamp.is_held);
        shadowed += lamp.shadows ? 1 : 0;
    }
    // More maps means drawing them all again, so a game that has outgrown them gets some to spare.
    if (shadowed > shadowed_lamps) shadowed_lamps = std::max(shadowed, 2 * shadowed_lamps);
}

}  // namespace firsthand
