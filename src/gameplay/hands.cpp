#include "gameplay/hands.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/shove.h"

namespace firsthand {
namespace {

vec3 gaze_of(const Player& player) {
    return orientation(player.aim) * dvec3(0, 0, -1);
}

// What `use` would do to it, or nothing.
std::string_view prompt_of(const World& world, EntityId id) {
    if (const auto* usable = world.entities().find<Usable>(id); usable != nullptr && !usable->prompt.empty())
        return usable->prompt;
    const auto* body = world.entities().find<Body>(id);
    return body != nullptr && body->mass > 0 && body->mass <= world.rules.tuning.carry_mass ? "Pick up" : "";
}

// A key on a table is a small thing to hit, and may not be solid, so what lies near the line of sight counts too.
EntityId usable_near_gaze(World& world, float reach) {
    const Entities& entities = world.entities();
    const dvec3 eye = world.player.eye();
    const dvec3 gaze = gaze_of(world.player);
    EntityId best;
    double best_miss = 0.25;  // m.
    for (const EntityId id : world.usables.around(entities, eye, reach + best_miss)) {
        const dvec3 offset = dvec3(entities.world_transform(id)[3]) - eye;
        const double along = glm::dot(offset, gaze);
        if (along <= 0 || along > reach) continue;
        const double miss = glm::distance(offset, gaze * along);
        if (miss > best_miss || (miss == best_miss && id.serial > best.serial)) continue;
        if (!entities.enabled(id) || entities.find<Usable>(id)->prompt.empty() ||
            entities.descends_from(id, player_entity))
            continue;
        const Ray sight{eye, glm::normalize(offset), static_cast<float>(glm::length(offset)) - 0.03f};
        if (!world.space().cast(sight, {.ignore = id})) std::tie(best, best_miss) = std::pair(id, miss);
    }
    return best;
}

EntityId target_of(World& world) {
    const float reach = world.rules.tuning.reach;
    const std::optional<RayHit> hit = world.space().cast({world.player.eye(), gaze_of(world.player), reach});
    EntityId struck = hit ? hit->entity : EntityId{};
    while (struck && prompt_of(world, struck).empty()) struck = world.entities().parent(struck);
    // What is looked straight at comes first, unless the other lies in front of it.
    const EntityId near = usable_near_gaze(world, struck ? hit->distance : reach);
    return near ? near : struck;
}

void take_up(World& world, EntityId id) {
    world.story.carried.id = id;
    const dmat4 facing = compose(dvec3(0), {0, world.player.aim.yaw, 0}, dvec3(1));
    world.story.carried_turn = rotation_of(inverse_affine(facing) * world.entities().world_transform(id));
    emit(world, id, "grab");
}

// By its velocity alone, so that walls stop it.
void steer_carried(World& world, EntityId id, const WorldBounds& bounds) {
    constexpr double stiffness = 18;     // Of the way to go, a second.
    constexpr double most_change = 2.5;  // m/s in a tick. Too high, and a cup can shove a safe.
    constexpr double longest_arm = 1.5;  // m beyond where it should be, at which it is dropped.
    const Player& player = world.player;
    const double clearance = world.rules.tuning.move.radius + glm::length(bounds.size()) / 2;
    const dvec3 ahead = orientation({player.aim.yaw, 0}) * dvec3(0, 0, -1);
    dvec3 offset = dvec3(gaze_of(player)) * (clearance + 0.55) - dvec3(0, 0.25, 0);
    offset += ahead * std::max(clearance - glm::dot(offset, ahead), 0.0);
    const dvec3 gap = player.eye() + offset - bounds.center();
    if (glm::distance(player.eye(), bounds.center()) >
        std::max<double>(glm::length(offset), world.rules.tuning.reach) + longest_arm)
        return drop_carried(world);

    const dmat3 wanted(compose(dvec3(0), {0, player.aim.yaw, 0}, dvec3(1)) *
                       compose(dvec3(0), world.story.carried_turn, dvec3(1)));
    const dmat3 now(without_scale(world.entities().world_transform(id)));
    const dquat turn = glm::quat_cast(wanted * glm::transpose(now));
    auto& body = world.entities().edit_quietly<Body>(id);
    const dvec3 wish = dvec3(player.mover.velocity) + world.story.ride + clamp_length(gap * stiffness, 8);
    body.velocity +=
        clamp_length(wish - body.velocity, most_change) + dvec3(0, world.rules.tuning.move.gravity * tick_seconds, 0);
    body.spin = glm::degrees(dvec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -stiffness : stiffness));
    world.bodies.notice(world, id, true);
}

void let_go(World& world, EntityId id, const dvec3& velocity) {
    drop_carried(world);
    world.entities().edit_quietly<Body>(id).velocity = dvec3(world.player.mover.velocity) + world.story.ride + velocity;
    world.bodies.notice(world, id, true);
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

void drop_carried(World& world) {
    if (const EntityId id = world.entities().current(std::exchange(world.story.carried.id, {})))
        emit(world, id, "drop");
}

void use_hands(World& world) {
    const EntityId carried = world.story.carried.id = world.entities().current(world.story.carried.id);
    const std::optional<WorldBounds> bounds = world.bodies.bounds(carried);
    if (carried && (!bounds || world.player.dead())) {
        drop_carried(world);
    } else if (carried && world.pressed.has(Action::primary)) {
        world.pressed.set(Action::primary, false);  // The item in hand does not get it too.
        let_go(world, carried, gaze_of(world.player) * world.rules.tuning.throw_speed);
    } else if (carried) {
        world.pressed.has(Action::use) ? let_go(world, carried, dvec3(0)) : steer_carried(world, carried, *bounds);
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
    constexpr float feeler = 0.04f;  // m.
    Mover& mover = world.player.mover;
    const MoveTuning& tuning = world.rules.tuning.move;
    const vec3 wish = walking_direction(world.command);
    if (wish == vec3(0) || world.player.dead()) return;
    std::vector<std::pair<EntityId, EntityId>> near;  // Each solid, and its body.
    const WorldBounds reach = widened(Capsule{vec3(0), tuning.radius, tuning.height}.bounds().grown(feeler));
    world.space().visit_moving(reach.moved(mover.position), [&](const Collider& collider) {
        if (collider.body && collider.body != world.story.carried.id) near.emplace_back(collider.entity, collider.body);
    });
    std::ranges::sort(near, {}, [](const auto& each) { return each.first.serial; });
    for (const auto& [solid, id] : near) {
        const auto contact = feel(mover, glm::normalize(wish) * feeler, {.only = solid}, tuning, world.space());
        const auto* body = world.entities().find<Body>(id);
        if (!contact || contact->normal.y > 0.75f || body == nullptr) continue;
        const vec3 into = direction_or(contact->normal * vec3(-1, 0, -1), vec3(0));
        const float speed = glm::dot(vec3(body->velocity - world.story.ride), into);
        const double lacking = glm::dot(wish, into) * tuning.walk_speed / 2 - speed;
        const double impulse = std::min<double>(lacking * body->mass, world.rules.tuning.push_force * tick_seconds);
        if (impulse > 0) world.bodies.push(world, id, dvec3(into) * impulse, std::nullopt);
        // The mover has stopped against it, and would otherwise follow in jerks.
        mover.velocity += into * std::max(speed - glm::dot(mover.velocity, into), 0.0f);
    }
}

}  // namespace firsthand
