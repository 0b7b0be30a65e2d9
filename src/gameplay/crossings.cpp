#include "gameplay/crossings.h"

#include <algorithm>

#include "gameplay/eye.h"
#include "gameplay/health.h"
#include "gameplay/lives.h"
#include "gameplay/movers.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/crossing.h"

namespace firsthand {
namespace {

// Returns false, and does nothing, if there is no room at the other end.
bool send_player(World& world, const Opening& entry, double share) {
    Player& player = world.player;
    const std::optional<Mover> out = cross(player.mover, entry, share, world.rules.tuning.move, world.space());
    if (!out) return false;
    const dvec3 eye = player.eye();
    player.mover = *out;
    carry_view(player, eye, entry.link);
    world.passage.add(entry);
    place_player_entities(world);
    announce_crossing(world, player_entity, entry);
    return true;
}

// A portal as it was, and as it is if it has only glided a little way since.
struct Shift {
    const Opening& before;
    const Opening* now;

    // Whether the portal has swept over something that was at `from`, and is at `to`.
    [[nodiscard]] bool takes(const dvec3& from, const dvec3& to) const {
        if (now == nullptr) return false;
        const dvec3 carried = transform_point(now->frame, before.to_local(from));
        return now->entered_by(carried, to - carried).has_value();
    }
};

void shift_player(World& world, const Shift& shift, const dvec3& from) {
    Player& player = world.player;
    const MoveTuning& tuning = world.rules.tuning.move;
    const dvec3 middle = middle_of(player.mover, tuning);
    if (shift.takes(from, middle) && send_player(world, *shift.now, 1)) return;
    const dvec3 half(tuning.radius, body_height(tuning, player.mover.crouched) / 2, tuning.radius);
    if (!shift.before.holds({from - half, from + half}, from)) return;
    const dvec3 eye = player.eye();
    const std::optional<Mover> out = escape(player.mover, shift.before, tuning, world.space());
    if (!out) hurt(world, player_entity, infinity, {});  // Crushed, and not left in the wall for good.
    player.mover = out.value_or(player.mover);
    player.lean += eye - player.eye();
}

// A solid that carries or pushes the player may have taken them into a portal that stands still.
void deliver_player(World& world, const dvec3& from) {
    const dvec3 move = middle_of(world.player.mover, world.rules.tuning.move) - from;
    if (move == dvec3(0)) return;
    const auto ingress = first_entry(world.space().openings(), from, move);
    if (!ingress || std::ranges::count(world.known_openings, *ingress->opening) == 0) return;
    Mover before = world.player.mover;
    before.position -= move;
    cross_player(world, before);
}

void shift_body(World& world, const Shift& shift, EntityId id) {
    const std::optional<WorldBounds> bounds = world.bodies.bounds(id);
    if (!bounds) return;
    const dvec3 center = bounds->center();
    const Opening& before = shift.before;
    dmat4 pose = without_scale(world.entities().world_transform(id));
    if (shift.takes(center, center)) {
        place_in_world(world, id, shift.now->link * pose);
        auto& body = world.entities().edit<Body>(id);
        std::tie(body.velocity, body.spin) =
            std::pair(dmat3(shift.now->link) * body.velocity, dmat3(shift.now->link) * body.spin);
        announce_crossing(world, id, *shift.now);
    } else if (shift.now == nullptr && before.holds(*bounds, center) && before.extent_of(center) <= 1) {
        const double depth = glm::dot(bounds->size() / 2.0, glm::abs(before.normal())) - before.height_of(center);
        const Ray out{center + before.normal() * portal_skin, before.normal(),
                      static_cast<float>(std::max(depth, 0.0))};
        const std::optional<RayHit> wall = world.space().cast(out, {.bodies = false, .portals = Sight::Portals::shut});
        pose[3] += dvec4(before.normal() * double{wall ? wall->distance / 2 : out.reach}, 0);
        place_in_world(world, id, pose);
    }
    world.bodies.notice(world, id, true);
}

}  // namespace

void cross_player(World& world, const Mover& before) {
    const MoveTuning& tuning = world.rules.tuning.move;
    const dvec3 from = middle_of(before, tuning);
    const auto ingress = first_entry(world.space().openings(), from, middle_of(world.player.mover, tuning) - from);
    if (ingress && !send_player(world, *ingress->opening, ingress->share))
        world.player.mover = turned_back(before, *ingress->opening, tuning);
    keep_eye_clear(world.player, tuning, world.space());
}

void announce_crossing(World& world, EntityId id, const Opening& entry) {
    Entities& entities = world.entities();
    const EntityId exit = world.space().openings()[entry.exit].entity;
    entities.carry(id, entry.link);
    record(world, "teleport",
           {{"name", name_of(entities, id)},
            {"portal", name_of(entities, entry.entity)},
            {"target", name_of(entities, exit)}});
    emit(world, id, "teleport", {entry.entity, exit});
}

void follow_portals(World& world, const dvec3& middle) {
    const std::span<const Opening> openings = world.space().openings();
    const int hops = world.passage.hops;
    deliver_player(world, middle);
    if (std::ranges::equal(openings, world.known_openings)) return;
    std::vector<EntityId> bodies;
    for (const Opening& before : std::exchange(world.known_openings, {openings.begin(), openings.end()})) {
        const auto now =
            std::ranges::find(openings, before.entity.serial, [](const Opening& each) { return each.entity.serial; });
        if (now != openings.end() && *now == before) continue;
        const bool has_glided = now != openings.end() && glm::dot(now->normal(), before.normal()) > 0.9 &&
                                (now->frame == before.frame || world.entities().move_of(now->entity) != nullptr) &&
                                glm::distance(now->center(), before.center()) < longest_ride;
        const Shift shift{before, has_glided ? &*now : nullptr};
        if (world.passage.hops == hops) shift_player(world, shift, middle);
        bodies.clear();
        world.space().visit_moving(before.bounds().grown(longest_ride), [&](const Collider& collider) {
            if (collider.body && std::ranges::count(bodies, collider.body) == 0) bodies.push_back(collider.body);
        });
        std::ranges::sort(bodies, {}, &EntityId::serial);
        for (const EntityId id : bodies) shift_body(world, shift, id);
    }
    keep_eye_clear(world.player, world.rules.tuning.move, world.space());
    place_player_entities(world);
    world.solids.update(*world.level);
}

}  // namespace firsthand
