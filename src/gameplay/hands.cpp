#include "gameplay/hands.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/routes.h"
#include "physics/shove.h"

namespace firsthand {
namespace {

dvec3 forward_of(const Player& player) {
    return orientation(player.aim) * dvec3(0, 0, -1);
}

// The way from the player to a body by which it is nearest to `wanted`, a place on the player's side of any portal.
std::optional<Route> route_to(const World& world, const dvec3& body, const dvec3& wanted, double reach) {
    const dvec3 middle = middle_of(world.player.mover, world.rules.tuning.move);
    std::optional<Route> best;
    double least = infinity;
    visit_routes(world.space().openings(), middle, body, reach, [&](const Route& route) {
        const double detour = route.length - glm::distance(route.passage.point(middle), body);
        const double gap = glm::distance(route.passage.point(wanted), body) + detour;
        if (gap < least) std::tie(best, least) = std::tie(route, gap);
    });
    return best;
}

// What `use` would do to it, or nothing.
std::string_view prompt_of(const World& world, EntityId id) {
    if (const auto* usable = world.entities().find<Usable>(id); usable != nullptr && !usable->prompt.empty())
        return usable->prompt;
    const auto* body = world.entities().find<Body>(id);
    return body != nullptr && body->mass > 0 && body->mass <= world.rules.tuning.carry_mass ? "Pick up" : "";
}

// A key on a table is a small thing to hit, and may not be solid, so what lies near the line of sight counts too.
EntityId usable_near_gaze(World& world, const Ray& gaze) {
    const Entities& entities = world.entities();
    const std::span<const Opening> openings = world.space().openings();
    const dvec3 forward = gaze.direction;
    EntityId best;
    double best_miss = 0.25;  // m.
    follow(
        openings, gaze.origin, forward * double{gaze.reach}, [&](const dvec3&, const dvec3&, const Passage& passage) {
            const dvec3 eye = passage.point(gaze.origin);
            for (const EntityId id : world.usables.around(entities, eye, gaze.reach + best_miss)) {
                const dvec3 offset = passage.vector_back(dvec3(entities.world_transform(id)[3]) - eye);
                const double along = glm::dot(offset, forward);
                if (along <= 0 || along > gaze.reach) continue;
                const double miss = glm::distance(offset, forward * along);
                if (miss > best_miss || (miss == best_miss && id.serial > best.serial)) continue;
                if (!entities.enabled(id) || entities.find<Usable>(id)->prompt.empty() ||
                    entities.descends_from(id, player_entity) ||
                    follow(openings, gaze.origin, offset).hops != passage.hops)
                    continue;
                const Ray sight{gaze.origin, glm::normalize(offset), static_cast<float>(glm::length(offset)) - 0.03f};
                if (!world.space().cast(sight, {.ignore = id})) std::tie(best, best_miss) = std::pair(id, miss);
            }
        });
    return best;
}

EntityId target_of(World& world) {
    Ray gaze = gaze_of(world.entities(), world.rules.tuning.reach);
    const std::optional<RayHit> hit = world.space().cast(gaze);
    EntityId struck = hit ? hit->entity : EntityId{};
    while (struck && prompt_of(world, struck).empty()) struck = world.entities().parent(struck);
    // What is looked straight at comes first, unless the other lies in front of it.
    if (struck) gaze.reach = hit->distance;
    const EntityId near = usable_near_gaze(world, gaze);
    return near ? near : struck;
}

// Where a carried body should be, and the portals between the player and where it is.
struct Grip {
    dvec3 wanted;
    dvec3 center;
    Passage passage;

    [[nodiscard]] dmat4 facing(const Player& player) const {
        return passage.transform * compose(dvec3(0), {0, player.aim.yaw, 0}, dvec3(1));
    }
};

// Nothing if it is no body, or too far away.
std::optional<Grip> grip_on(const World& world, EntityId id) {
    constexpr double longest_arm = 1.7;  // m beyond where it should be, at which it is dropped.
    const std::optional<WorldBounds> bounds = world.bodies.bounds(id);
    if (!bounds) return std::nullopt;
    const Player& player = world.player;
    const double clearance = world.rules.tuning.move.radius + glm::length(bounds->size()) / 2;
    const dvec3 ahead = orientation({player.aim.yaw, 0}) * dvec3(0, 0, -1);
    dvec3 offset = forward_of(player) * (clearance + 0.55) - dvec3(0, 0.25, 0);
    offset += ahead * std::max(clearance - glm::dot(offset, ahead), 0.0);
    const double reach = std::max<double>(glm::length(offset), world.rules.tuning.reach) + longest_arm;
    const std::optional<Route> route = route_to(world, bounds->center(), player.eye() + offset, reach);
    if (!route) return std::nullopt;
    return Grip{route->passage.point(player.eye() + offset), bounds->center(), route->passage};
}

void take_up(World& world, EntityId id) {
    const std::optional<Grip> grip = grip_on(world, id);
    if (!grip) return;
    world.story.carried.id = id;
    world.story.carried_turn =
        rotation_of(inverse_affine(grip->facing(world.player)) * world.entities().world_transform(id));
    emit(world, id, "grab");
}

dvec3 players_velocity(const World& world) {
    return dvec3(world.player.mover.velocity) + world.story.ride;
}

// By its velocity alone, so that walls stop it.
void steer_carried(World& world, EntityId id, const Grip& grip) {
    constexpr double stiffness = 18;     // Of the way to go, a second.
    constexpr double most_change = 2.5;  // m/s in a tick. Too high, and a cup can shove a safe.
    const dmat3 wanted(grip.facing(world.player) * compose(dvec3(0), world.story.carried_turn, dvec3(1)));
    const dmat3 now(without_scale(world.entities().world_transform(id)));
    const dquat turn = glm::quat_cast(wanted * glm::transpose(now));
    auto& body = world.entities().edit_quietly<Body>(id);
    const dvec3 wish =
        grip.passage.vector(players_velocity(world)) + clamp_length((grip.wanted - grip.center) * stiffness, 8);
    body.velocity +=
        clamp_length(wish - body.velocity, most_change) + dvec3(0, world.rules.tuning.move.gravity * tick_seconds, 0);
    body.spin = glm::degrees(dvec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -stiffness : stiffness));
    world.bodies.notice(world, id, true);
}

void let_go(World& world, EntityId id, const Grip& grip, double speed) {
    drop_carried(world);
    world.entities().edit_quietly<Body>(id).velocity =
        grip.passage.vector(players_velocity(world) + forward_of(world.player) * speed);
    world.bodies.notice(world, id, true);
}

constexpr float feeler = 0.04f;  // m beyond the player, within which a body is being pushed.

// A solid that moves with a body, and the portal through which the player may touch it.
struct Pushable {
    EntityId solid;
    EntityId body;
    Passage passage;
};

std::vector<Pushable> pushables_near(const World& world, EntityId except) {
    constexpr double widest_body = 2;  // m that one may stick out of a portal.
    const MoveTuning& tuning = world.rules.tuning.move;
    const WorldBounds reach = widened(Capsule{vec3(0), tuning.radius, tuning.height}.bounds().grown(feeler))
                                  .moved(world.player.mover.position);
    std::vector<Pushable> found;
    const auto add = [&](const Passage& passage) {
        world.space().visit_moving(transformed(reach, passage.transform), [&](const Collider& collider) {
            if (collider.body && collider.body != except &&
                std::ranges::count(found, collider.entity, &Pushable::solid) == 0)
                found.push_back({collider.entity, collider.body, passage});
        });
    };
    add({});
    for (const Opening& opening : world.space().openings()) {
        if (opening.holds(reach.grown(widest_body), reach.center())) add({1, opening.link});
    }
    std::ranges::sort(found, {}, [](const Pushable& each) { return each.solid.serial; });
    return found;
}

}  // namespace

void NearUsables::notice(const Entities& entities, EntityId id) {
    const bool is_near = entities.find<Usable>(id) != nullptr &&
                         glm::distance(dvec3(entities.world_transform(id)[3]), center_) <= radius_;
    if (is_near && std::ranges::count(ids_, id) == 0) ids_.push_back(id);
}

std::span<const EntityId> NearUsables::around(const Entities& entities, const dvec3& eye, double reach) {
    constexpr double leeway = 4;  // m that the player can go before all are looked at again.
    std::erase_if(ids_, [&](EntityId id) { return !entities.alive(id); });
    if (glm::distance(eye, center_) + reach <= radius_) return ids_;
    std::tie(center_, radius_) = std::pair(eye, reach + leeway);
    ids_.clear();
    for (const auto& [id, usable] : entities.all<Usable>()) notice(entities, id);
    return ids_;
}

void notice_passed_body(World& world) {
    constexpr float deep = 0.12f;  // m. Any less is an ordinary bump.
    const EntityId before = world.entities().current(std::exchange(world.story.passed.id, {}));
    for (const auto& [solid, id, passage] : pushables_near(world, world.story.carried.id)) {
        const float depth = overlap_depth(world.player.mover, {.only = solid}, world.rules.tuning.move, world.space());
        if (depth > (id == before ? 0 : deep)) world.story.passed.id = id;
    }
}

EntityId passed_body(const World& world) {
    return world.story.carried.id ? world.story.carried.id : world.story.passed.id;
}

void drop_carried(World& world) {
    if (const EntityId id = world.entities().current(std::exchange(world.story.carried.id, {})))
        emit(world, id, "drop");
}

void use_hands(World& world) {
    const EntityId carried = world.story.carried.id = world.entities().current(world.story.carried.id);
    const std::optional<Grip> grip = grip_on(world, carried);
    if (carried && (!grip || world.player.dead())) {
        drop_carried(world);
    } else if (carried && world.pressed.has(Action::primary)) {
        world.pressed.set(Action::primary, false);  // The item in hand does not get it too.
        let_go(world, carried, *grip, world.rules.tuning.throw_speed);
    } else if (carried) {
        world.pressed.has(Action::use) ? let_go(world, carried, *grip, 0) : steer_carried(world, carried, *grip);
    }

    const EntityId target = carried || world.player.dead() ? EntityId{} : target_of(world);
    world.show.set("prompt", target ? Value(prompt_of(world, target)) : Value());
    if (!target || !world.pressed.has(Action::use)) return;
    const auto* usable = world.entities().find<Usable>(target);
    if (usable == nullptr || usable->prompt.empty()) return take_up(world, target);
    record(world, "use", {{"name", name_of(world.entities(), target)}});
    emit(world, target, "use", {player_entity});
}

void push_bodies(World& world) {
    Mover& mover = world.player.mover;
    const MoveTuning& tuning = world.rules.tuning.move;
    const vec3 wish = walking_direction(world.command);
    if (wish == vec3(0) || world.player.dead()) return;
    for (const auto& [solid, id, passage] : pushables_near(world, passed_body(world))) {
        const auto contact = feel(mover, glm::normalize(wish) * feeler, {.only = solid}, tuning, world.space());
        const auto* body = world.entities().find<Body>(id);
        if (!contact || contact->normal.y > 0.75f || body == nullptr) continue;
        const vec3 into = direction_or(contact->normal * vec3(-1, 0, -1), vec3(0));
        const float speed = glm::dot(vec3(passage.vector_back(body->velocity) - world.story.ride), into);
        const double lacking = glm::dot(wish, into) * tuning.walk_speed / 2 - speed;
        const double impulse = std::min<double>(lacking * body->mass, world.rules.tuning.push_force * tick_seconds);
        if (impulse > 0) world.bodies.push(world, id, passage.vector(into) * impulse, std::nullopt);
        // The mover has stopped against it, and would otherwise follow in jerks.
        mover.velocity += into * std::max(speed - glm::dot(mover.velocity, into), 0.0f);
    }
}

}  // namespace firsthand
