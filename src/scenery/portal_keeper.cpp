#include "scenery/portal_keeper.h"

#include <algorithm>

#include "physics/mover.h"

namespace firsthand {
namespace {

constexpr double growing = 0.22;  // Seconds.
constexpr double clearing = 0.45;

// Whether that is too far to have gone in a tick.
bool is_jump(const dmat4& from, const dmat4& to) {
    return glm::distance(from[3], to[3]) > 0.25 || glm::dot(from[2], to[2]) < 0.95 || glm::dot(from[1], to[1]) < 0.95;
}

// It is whole from the start for an eye that is about to go through, which would otherwise see the inside of the wall.
double growth_of(const Opening& opening, double age, const dvec3& eye) {
    const double left = 1 - std::clamp(age / growing, 0.0, 1.0);
    const double nearness = 1 - glm::smoothstep(0.15, 0.6, std::sqrt(opening.bounds().distance_squared(eye)));
    return std::max({1 - left * left * left, nearness, 0.01});
}

}  // namespace

void PortalKeeper::load(const Level& level) {
    records_.clear();
    notice(level, -infinity);
}

void PortalKeeper::notice(const Level& level, double seconds) {
    const Entities& entities = level.entities;
    std::map<std::uint32_t, Record> present;
    for (const auto& [id, portal] : entities.all<Portal>()) {
        const auto* transform = entities.find<Transform>(id);
        if (!portal.color || transform == nullptr || !entities.enabled(id)) continue;
        Record record{entities.parent(id), compose(transform->position, transform->rotation, dvec3(1)),
                      seconds - tick_seconds};
        const auto known = records_.find(id.serial);
        if (known != records_.end() && known->second.parent == record.parent &&
            !is_jump(known->second.local, record.local))
            record.placed_at = known->second.placed_at;
        present.emplace(id.serial, record);
    }
    records_ = std::move(present);
}

double PortalKeeper::age_of(EntityId id, double seconds) const {
    const auto known = records_.find(id.serial);
    return known != records_.end() ? seconds - known->second.placed_at : infinity;
}

void PortalKeeper::pose(const Level& level, const Poser& poser, double seconds, const dvec3& eye) {
    const Entities& entities = level.entities;
    openings_.assign(level.space.openings().begin(), level.space.openings().end());
    for (Opening& opening : openings_) {
        if (entities.alive(opening.entity)) opening.frame = without_scale(poser.pose(opening.entity));
    }
    for (Opening& opening : openings_) opening.link = link_between(opening.frame, openings_[opening.exit].frame);

    posed_.clear();
    for (const auto& [id, portal] : entities.all<Portal>()) {
        const auto open = std::ranges::find(openings_, id, &Opening::entity);
        const bool is_open = open != openings_.end();
        if (!entities.enabled(id) || (!is_open && !portal.color)) continue;
        PosedPortal posed{is_open ? *open : opening_of(entities, id), is_open};
        posed.opening.frame = without_scale(poser.pose(id));
        const double age = age_of(id, seconds);
        if (portal.color) {
            const double linked_for = is_open ? std::min(age, age_of(openings_[open->exit].entity, seconds)) : 0;
            posed.color = portal.color->srgb;
            posed.veil = static_cast<float>(1 - glm::smoothstep(0.0, clearing, linked_for));
            posed.opening.half *= growth_of(posed.opening, age, eye);
        }
        posed_.push_back(posed);
    }
}

std::vector<dvec3> PortalKeeper::exits_near(const dvec3& eye) const {
    constexpr double around = 40;  // m.
    const auto distance = [&](const Opening* opening) { return glm::distance(opening->center(), eye); };
    std::vector<const Opening*> entries;
    for (const Opening& opening : openings_) {
        if (distance(&opening) < around) entries.push_back(&opening);
    }
    std::ranges::stable_sort(entries, {}, distance);
    std::vector<dvec3> exits;
    for (const Opening* entry : entries) exits.push_back(openings_[entry->exit].center());
    return exits;
}

}  // namespace firsthand
