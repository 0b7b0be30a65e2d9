#include "gameplay/crowd.h"

#include <algorithm>

#include "gameplay/crossings.h"
#include "gameplay/health.h"
#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "navigation/wayfinding.h"
#include "physics/crossing.h"
#include "physics/shove.h"

namespace firsthand {
namespace {

constexpr dvec3 flat(1, 0, 1);
constexpr float personal_space = 0.5f;  // m between two capsules, within which they steer apart.
constexpr int patience = 20;            // Ticks of getting nowhere, after which it hops and steps aside.

// For Ground, which only borrows it.
auto rest_test(const World& world) {
    return [&entities = world.entities()](const Collider& collider) {
        return entities.move_of(collider.entity) == nullptr;
    };
}

std::optional<dvec3> place_of(const World& world, const Value& target) {
    if (const auto* place = target.as<dvec3>()) return *place;
    const EntityId id = world.entities().current(target.entity());
    return id ? std::optional(dvec3(world.entities().world_transform(id)[3])) : std::nullopt;
}

// From `other` to `one`, level, and how far apart their sides are.
std::pair<vec3, float> separation(const Person& one, const Person& other) {
    const bool is_level =
        one.feet.y < other.feet.y + other.height - 0.1 && other.feet.y < one.feet.y + one.height - 0.1;
    const vec3 apart = (one.feet - other.feet) * flat;
    const vec3 away = direction_or(apart, vec3(one.id.serial < other.id.serial ? 1 : -1, 0, 0));
    return {away, is_level ? glm::length(apart) - one.radius - other.radius : infinity};
}

std::optional<RayHit> ground_under(const World& world, const dvec3& feet, float depth) {
    return world.space().cast({feet + dvec3(0, depth, 0), -up, 2 * depth});
}

bool is_brink(const World& world, const Person& person, const vec3& way) {
    return !ground_under(world, person.feet + dvec3(direction_or(way, vec3(0)) * person.radius), 0.8f);
}

vec3 sidestep(const vec3& wish, int attempt) {
    return glm::cross(up, wish) * (attempt % 2 == 0 ? 0.95f : -0.95f) + wish * 0.3f;
}

// By whatever it stands on.
dvec3 ride_of(const World& world, const Person& person) {
    const std::optional<RayHit> ground = ground_under(world, person.feet, 0.6f);
    const Entities::Move* move = ground ? world.entities().move_of(ground->entity) : nullptr;
    if (move == nullptr) return dvec3(0);
    const dmat4 motion = world.entities().world_transform(ground->entity) * inverse_affine(move->world);
    const dvec3 ride = transform_point(motion, person.feet) - person.feet;
    return glm::length(ride) < 0.5 ? ride : dvec3(0);
}

double turned_yaw(const World& world, const Person& person, const Character& character, const vec3& wish) {
    const double yaw = aim_along(-dvec3(world.entities().world_transform(person.id)[2])).yaw;
    const dvec3 lift(0, person.height / 2, 0);
    const std::optional<dvec3> faced = place_of(world, character.facing);
    const dvec3 way =
        faced ? (apparent_place(world, person.middle(), *faced + lift) - person.feet) * flat : dvec3(wish);
    if (length_squared(way) < 1e-4) return yaw;
    const double most = character.turn_speed * tick_seconds;
    return wrap_degrees(yaw + std::clamp(wrap_degrees(aim_along(way).yaw - yaw), -most, most));
}

MoveTuning tuning_for(const World& world, const Person& person, const Character& character) {
    const MoveTuning& players = world.rules.tuning.move;
    return {.radius = person.radius,
            .height = person.height,
            .walk_speed = 1,
            .acceleration = character.sliding > 0 ? 12.0f : 24.0f,
            .air_acceleration = 4,
            .step_height = players.step_height,
            .max_slope = players.max_slope,
            .jump_height = players.step_height,
            .gravity = players.gravity};
}

}  // namespace

// Sizes are rounded up, so that a game's kinds share a few navmeshes.
WalkerSize size_of(const World& world, const Person& person) {
    WalkerSize size{.step = world.rules.tuning.move.step_height, .max_slope = world.rules.tuning.move.max_slope};
    while (size.radius + 0.06f < person.radius) size.radius *= 1.5f;
    while (size.height + 0.11f < person.height) size.height *= 1.33f;
    return size;
}

Crowd& Crowd::of(World& world) {
    if (!world.crowd) world.crowd = std::make_shared<Crowd>();
    return *world.crowd;
}

NavMesh& Crowd::mesh_for(World& world, const WalkerSize& size) {
    const WorldBounds& bounds = world.space().bounds();
    const dvec3 origin = bounds.empty() ? dvec3(0) : glm::round(bounds.center() / 64.0) * 64.0;
    return meshes_.try_emplace(size, size, origin, world.setup.cache_folder).first->second;
}

void Crowd::prepare(World& world) {
    muster(world);
    for (const Member& member : members_) {
        if (member.id != player_entity)
            mesh_for(world, size_of(world, member)).cover({world.space(), rest_test(world)}, member.feet);
    }
}

Waypoints Crowd::find_way(World& world, const WalkerSize& size, const dvec3& from, const dvec3& to) {
    return firsthand::find_way(mesh_for(world, size), {world.space(), rest_test(world)}, size, from, to);
}

void Crowd::muster(const World& world) {
    members_.clear();
    const auto add = [&](EntityId id, float mass, bool is_solid) {
        if (const std::optional<Person> person = person_of(world, id)) members_.push_back({*person, mass, is_solid});
    };
    add(player_entity, 1e9f, !world.player.dead());
    for (const auto& [id, character] : world.entities().all<Character>()) {
        if (world.entities().enabled(id)) add(id, character.mass, character.solid);
    }
    std::ranges::sort(members_, {}, [](const Member& member) { return std::pair(member.feet.x, member.id.serial); });
    widest_ = std::ranges::max(members_, {}, &Member::radius).radius;
    if (walks_.size() > 2 * members_.size())
        std::erase_if(walks_, [&](const auto& walk) { return !world.entities().current({no_index, walk.first}); });
}

// Each has its own ticks for this, so that they do not all plan at once.
void Crowd::plan(World& world, const Member& member, Walk& walk, const dvec3& goal) {
    const auto turn = static_cast<std::int64_t>(world.story.clock) + member.id.serial;
    const double drift = walk.to ? glm::distance(*walk.to, goal) : infinity;
    const bool is_urgent = walk.way.is_whole && turn % 10 == 0 && drift > 0.5 + walk.way.length / 8;
    if ((walk.to && turn % 45 != 0 && !is_urgent) || plans_left_ == 0) return;
    --plans_left_;
    walk.way = find_way(world, size_of(world, member), member.feet, goal);
    std::tie(walk.to, walk.next) = std::pair(goal, 0);
    if (world.entities().find<Character>(member.id)->reachable != walk.way.is_whole)
        world.entities().edit_quietly<Character>(member.id).reachable = walk.way.is_whole;
}

vec3 Crowd::wished_velocity(World& world, const Member& member, Walk& walk) {
    const Character& character = *world.entities().find<Character>(member.id);
    const std::optional<dvec3> goal = place_of(world, character.goal);
    if (!goal || (character.goal.as<dvec3>() != nullptr && walk.to != goal)) walk.to.reset();
    if (!goal || character.sliding > 0) return vec3(0);
    plan(world, member, walk, *goal);
    const std::vector<dvec3>& points = walk.way.points;
    if (!walk.to || points.empty()) return vec3(0);
    const auto gap_to = [&](const dvec3& point) { return (point - member.feet) * flat; };
    while (walk.next + 1 < points.size() && glm::length(gap_to(points[walk.next])) < member.radius * 0.7) ++walk.next;

    const dvec3 lift(0, member.height / 2, 0);
    const double remaining = glm::length(gap_to(apparent_place(world, member.middle(), *goal + lift)));
    const bool is_last = walk.next + 1 == points.size();
    const double to_end = is_last ? glm::length(gap_to(points.back())) : infinity;
    const bool has_arrived =
        walk.way.is_whole &&
        ((remaining <= character.within && (is_last || walk.way.length < 2 * character.within)) || to_end < 0.1);
    if (has_arrived && character.goal.as<dvec3>() != nullptr) {
        world.entities().edit_quietly<Character>(member.id).goal = Value();
        emit(world, member.id, "arrive", {member.id});
        return vec3(0);
    }
    if (has_arrived || to_end < 0.1) return vec3(0);
    constexpr double braking = 14;  // m/s².
    const double pace =
        std::min<double>(character.pace > 0 ? character.pace : character.speed, std::sqrt(2 * braking * to_end));
    return direction_or(gap_to(points[walk.next]), dvec3(0)) * pace;
}

// The wish as it steers round others, and how far they press it aside.
std::pair<vec3, vec3> Crowd::jostle(std::size_t index, const vec3& wish) const {
    const Member& member = members_[index];
    const float speed = glm::length(wish);
    const vec3 ahead = direction_or(wish, vec3(0));
    const vec3 left = glm::cross(up, ahead);
    vec3 steering(0);
    vec3 pressed(0);
    float openness = 1;
    const auto meet = [&](const Member& other) {
        if (std::abs(other.feet.x - member.feet.x) > member.radius + widest_ + personal_space) return false;
        if (!other.is_solid || std::abs(other.feet.z - member.feet.z) > member.radius + other.radius + personal_space)
            return true;
        const auto [away, gap] = separation(member, other);
        const float nearness = std::clamp(1 - gap / personal_space, 0.0f, 1.0f);
        const float in_the_way = std::max(-glm::dot(away, ahead), 0.0f) * nearness;
        const float yielding = std::clamp(1 - glm::dot(other.velocity, ahead) / std::max(speed, 0.1f), 0.0f, 1.0f);
        steering +=
            away * (nearness * 0.25f) + left * (in_the_way * yielding * (glm::dot(away, left) < -0.05f ? -1.0f : 1.0f));
        openness = std::min(openness, 1 - in_the_way * in_the_way * yielding);
        pressed += away * (std::max(-gap - 0.005f, 0.0f) * other.mass / (member.mass + other.mass));
        return true;
    };
    if (!member.is_solid) return {wish, pressed};
    for (std::size_t i = index; i > 0 && meet(members_[i - 1]);) --i;
    for (std::size_t i = index + 1; i < members_.size() && meet(members_[i]);) ++i;
    return {clamp_length(ahead * openness + steering * 0.8f, 1) * speed, clamp_length(pressed, 0.1f)};
}

void Crowd::move(World& world, std::size_t index) {
    const Member& member = members_[index];
    Entities& entities = world.entities();
    Walk& walk = walks_[member.id.serial];
    const vec3 wish = wished_velocity(world, member, walk);
    auto [steered, pressed] = jostle(index, wish);
    const bool is_crowded = steered != wish;
    if (walk.stalled > patience)
        steered = sidestep(steered, walk.stalled / (2 * patience) + static_cast<int>(member.id.serial));
    if (steered != wish && is_brink(world, member, steered)) steered = wish;
    if (pressed != vec3(0) && is_brink(world, member, pressed)) pressed = vec3(0);

    const Character& before = *entities.find<Character>(member.id);
    const WorldBounds near = WorldBounds{member.feet, member.feet}.grown(member.height + 1);
    const bool is_disturbed =
        std::ranges::any_of(world.disturbed, [&](const WorldBounds& each) { return each.overlaps(near); });
    double yaw = turned_yaw(world, member, before, wish);
    const bool is_still = before.grounded && before.velocity == dvec3(0) && steered == vec3(0) && pressed == vec3(0) &&
                          !is_disturbed && before.sliding == 0 && walk.rested_at == member.feet;
    if (is_still && before.facing.is_nil()) return;

    MoveTuning tuning = tuning_for(world, member, before);
    tuning.walk_speed = glm::length(steered);
    Mover mover{member.feet, before.velocity, before.grounded && before.velocity.y <= 0, false, before.foothold};
    if (is_disturbed && mover.grounded) mover.position += ride_of(world, member);
    if (pressed != vec3(0))
        mover.position = slid_toward(mover, mover.position + dvec3(pressed), {}, tuning, world.space());
    if (mover.grounded) mover.velocity.y = 0;
    if (!is_still)
        mover = firsthand::step(mover, {.direction = direction_or(steered, vec3(0)), .jump = walk.stalled == patience},
                                tuning, world.space())
                    .mover;

    const std::optional<Ingress> ingress =
        first_entry(world.space().openings(), member.middle(), middle_of(mover, tuning) - member.middle());
    const std::optional<Mover> out =
        ingress ? cross(mover, *ingress->opening, ingress->share, tuning, world.space()) : std::nullopt;
    if (ingress) mover = out ? *out : turned_back({member.feet, before.velocity}, *ingress->opening, tuning);
    if (ingress && out) yaw = aim_along(dmat3(ingress->opening->link) * (orientation({yaw, 0}) * dvec3(0, 0, -1))).yaw;

    auto& character = entities.edit_quietly<Character>(member.id);
    std::tie(character.velocity, character.grounded, character.foothold) =
        std::tuple(mover.velocity, mover.grounded, mover.foothold);
    character.sliding = std::max(character.sliding - 1, 0);
    if (entities.parent(member.id)) {
        place_in_world(world, member.id, compose(mover.position, {0, yaw, 0}, dvec3(1)));
    } else {
        auto& transform = entities.edit<Transform>(member.id);
        std::tie(transform.position, transform.rotation) = std::pair(mover.position, dvec3(0, yaw, 0));
    }
    const bool is_held_up =
        !is_crowded && glm::dot(vec3(mover.position - member.feet), wish) < 0.15f * length_squared(wish) * tick_seconds;
    walk.stalled = is_held_up || (walk.stalled > patience && walk.stalled % (2 * patience) != 0) ? walk.stalled + 1 : 0;
    walk.rested_at = mover.position;
    if (ingress && out) {
        walk.to.reset();
        announce_crossing(world, member.id, *ingress->opening);
    }
    if (mover.position.y >= world.rules.spawn.fatal_depth) return;
    hurt(world, member.id, infinity, {});
    doom(world, member.id);
}

void Crowd::step(World& world) {
    constexpr int most_plans = 24;  // In a tick.
    for (auto& [size, mesh] : meshes_) {
        for (const WorldBounds& bounds : world.disturbed) mesh.disturb(bounds);
        mesh.refresh({world.space(), rest_test(world)});
    }
    muster(world);
    plans_left_ = most_plans;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        if (members_[index].id != player_entity) move(world, index);
    }
}

void keep_player_out(World& world) {
    constexpr float deep = 0.15f;  // m. Only from further in than this are they moved more than they came.
    const std::optional<Person> player = person_of(world, player_entity);
    if (!player || world.player.dead()) return;
    vec3 push(0);
    float deepest = 0;
    for (const auto& [id, character] : world.entities().all<Character>()) {
        const auto other = character.solid && world.entities().enabled(id) ? person_of(world, id) : std::nullopt;
        const auto [away, gap] = other ? separation(*player, *other) : std::pair(up, infinity);
        if (-gap > deepest) std::tie(push, deepest) = std::pair(away, -gap);
    }
    if (deepest == 0) return;
    Mover& mover = world.player.mover;
    const float came = std::max(-glm::dot(mover.velocity, push), 0.0f) * tick_seconds + (deepest > deep ? 0.05f : 0);
    mover.position = slid_toward(mover, mover.position + dvec3(push * std::min(deepest, came)), {},
                                 world.rules.tuning.move, world.space());
    mover.velocity -= push * std::min(glm::dot(mover.velocity, push), 0.0f);
}

}  // namespace firsthand
