#include "gameplay/strikes.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/animation.h"
#include "gameplay/health.h"
#include "gameplay/lives.h"
#include "gameplay/people.h"
#include "gameplay/signals.h"
#include "gameplay/sounds.h"
#include "gameplay/world.h"
#include "physics/ticks.h"
#include "world/effects.h"

namespace firsthand {
namespace {

constexpr dvec3 ahead(0, 0, -1);
constexpr dvec3 flat(1, 0, 1);

// Where a move comes from, and the way that it is aimed.
struct Standpoint {
    dvec3 origin;
    dmat3 axes;

    [[nodiscard]] dvec3 toward(const dvec2& angles) const { return axes * (orientation({angles.x, angles.y}) * ahead); }
};

// A character aims up or down at what it faces, but turns only with its body, so it can be sidestepped.
Standpoint standpoint_of(const World& world, const Arms& arms) {
    const Entities& entities = world.entities();
    const dmat4 frame =
        without_scale(entities.world_transform(arms.wielder == player_entity ? eye_entity : arms.wielder));
    const auto* character = entities.find<Character>(arms.wielder);
    if (character == nullptr) return {frame[3], dmat3(frame)};
    const dvec3 chest = dvec3(frame[3]) + dvec3(0, character->height * 0.72, 0);
    const EntityId faced = entities.current(character->facing.entity());
    const std::optional<Person> person = person_of(world, faced);
    std::optional<dvec3> target =
        character->facing.as<dvec3>() != nullptr ? std::optional(*character->facing.as<dvec3>()) : std::nullopt;
    if (faced) target = dvec3(entities.world_transform(faced)[3]) + dvec3(0, person ? person->height * 0.72 : 0, 0);
    const double pitch = target ? aim_along(apparent_place(world, chest, *target) - chest).pitch : 0;
    return {chest, dmat3(frame) * glm::mat3_cast(orientation({0, pitch}))};
}

void sound(World& world, const Arms& arms, std::string_view name, std::optional<dvec3> place) {
    if (name.empty()) return;
    if (!place && arms.wielder != player_entity) place = standpoint_of(world, arms).origin;
    // Not from the game's own random numbers, so that adding a sound changes no outcome.
    Random random{static_cast<std::uint64_t>(world.story.clock) + arms.id.serial};
    static_cast<void>(play_sound(
        world, name, {.position = place, .pitch = static_cast<float>(random.between(0.92, 1.08)), .range = 45}));
}

std::string_view either(const std::string& given, std::string_view usual) {
    return given.empty() ? usual : given;
}

// With its +Z along `normal`.
EntityId spawn_at(World& world, const std::string& prefab, const dvec3& place, const dvec3& normal) {
    const Result<EntityId> id = prefab.empty() ? Problem{} : spawn(world, prefab);
    if (!id) return {};
    dmat4 pose = glm::mat4_cast(orientation(aim_along(-normal)));
    pose[3] = dvec4(place, 1);
    place_in_world(world, *id, pose);
    return *id;
}

void jolt(World& world, const Arms& arms, float amount) {
    if (arms.wielder != player_entity) return;
    world.show.rumble = std::max(world.show.rumble, amount);
    world.show.shake = std::max(world.show.shake, amount * 0.3f);
}

void hold(World& world, const std::optional<Arms>& arms, float seconds) {
    if (arms && (arms->move != nullptr || arms->wielder != player_entity))
        world.entities().edit_quietly<Weapon>(arms->id).paused = ticks_in(seconds);
}

// The nearest of it and its ancestors that has health or a mass.
EntityId target_in(const Entities& entities, EntityId id) {
    const auto has_mass = [&] { return entities.find<Body>(id) != nullptr && entities.find<Body>(id)->mass > 0; };
    while (id && id != player_entity && entities.find<Health>(id) == nullptr &&
           entities.find<Character>(id) == nullptr && !has_mass())
        id = entities.parent(id);
    return id;
}

void knock_back(World& world, EntityId target, const RayHit& hit, const dvec3& direction, double speed) {
    constexpr double usual_mass = 80;  // kg.
    const Entities& entities = world.entities();
    if (const auto* body = entities.find<Body>(target))
        return world.bodies.push(world, target, direction * speed * std::min(body->mass * 1.5, usual_mass), hit.point);
    const auto* character = entities.find<Character>(target);
    knock(world, target,
          direction_or(direction * flat, dvec3(0)) * speed * (character != nullptr ? usual_mass / character->mass : 1));
}

void land_blow(World& world, const Arms& arms, const RayHit& hit, const dvec3& direction) {
    const Move& move = *arms.move;
    const Entities& entities = world.entities();
    const EntityId target = target_in(entities, hit.entity);
    const bool bleeds = target == player_entity || entities.find<Health>(target) != nullptr;
    spawn_at(world, bleeds ? move.effect : move.wall_effect, hit.point, hit.normal);
    sound(world, arms,
          bleeds ? either(move.hit_sound, "kit/sounds/weapons/flesh.ogg")
                 : either(move.wall_sound, "kit/sounds/weapons/wall.ogg"),
          hit.point);
    if (move.kind == MoveKind::swing) jolt(world, arms, move.rumble);
    if (!target) return;
    record(world, "hit", {{"name", name_of(entities, arms.wielder)}, {"target", name_of(entities, target)}});
    tell(world, arms, "hit",
         {Value::table({{"entity", target},
                        {"part", hit.entity},
                        {"position", hit.point},
                        {"normal", dvec3(hit.normal)},
                        {"move", move.name}})});
    hurt(world, target, move.damage, arms.wielder, direction);
    knock_back(world, target, hit, direction, move.knockback);
    if (move.stagger > 0 && person_of(world, target)) stagger(world, target, move.stagger.value_or(0), arms.wielder);
    if (move.kind != MoveKind::swing) return;
    hold(world, arms, move.pause);
    hold(world, arms_of(world, target), move.pause);
    if (arms.wielder == player_entity) make_noise(world, hit.point + dvec3(hit.normal) * 0.2, move.noise, arms.wielder);
}

void shoot(World& world, const Arms& arms) {
    const Move& move = *arms.move;
    const Standpoint standpoint = standpoint_of(world, arms);
    const double spread = (is_aiming(world, arms) ? move.aimed_spread.value_or(move.spread) : move.spread) / 2;
    for (int pellet = 0; pellet < move.pellets; ++pellet) {
        const auto [sin, cos] = sin_cos(world.random.between(0, 360));
        const dvec3 direction = standpoint.toward(dvec2(cos, sin) * spread * std::sqrt(world.random.between(0, 1)));
        if (const EntityId id = spawn_at(world, move.projectile, standpoint.origin, -direction);
            world.entities().find<Projectile>(id) != nullptr) {
            auto& projectile = world.entities().edit<Projectile>(id);
            std::tie(projectile.velocity, projectile.owner.id) =
                std::pair(direction * double{move.speed}, arms.wielder);
        }
        const auto is_foe = [&](EntityId id) { return !are_allies(world.entities(), arms.wielder, id); };
        const Ray ray{standpoint.origin, direction, move.reach.value_or(200)};
        if (const auto hit =
                move.projectile.empty() ? cast_at_all(world, ray, {.ignore = arms.wielder}, is_foe) : std::nullopt)
            land_blow(world, arms, *hit, hit->passage.vector(direction));
    }
    if (arms.wielder != player_entity) return;
    world.player.aim = turned(world.player.aim, {0, move.recoil});
    jolt(world, arms, move.rumble);
    make_noise(world, standpoint.origin, move.noise, arms.wielder);
}

// One tick's sweep of one blade.
class Sweep {
public:
    Sweep(World& world, const Arms& arms)
        : world_(world), arms_(arms), move_(*arms.move), standpoint_(standpoint_of(world, arms)) {}

    void run() {
        constexpr double widest_gap = 3;  // Degrees between two spokes.
        const int first = move_.end_of(MovePhase::startup);
        const double progress = (arms_.ticks - first + 1.0) / (move_.end_of(MovePhase::active) - first);
        const int spokes = static_cast<int>(std::ceil(glm::distance(move_.from, move_.to) / widest_gap / 2)) * 2;
        for (int spoke = 0; spoke <= spokes * progress + 1e-6 && !is_over_; ++spoke)
            cut(glm::mix(move_.from, move_.to, spoke / std::max<double>(spokes, 1)));
    }

private:
    void cut(const dvec2& angles) {
        Ray ray{standpoint_.origin, standpoint_.toward(angles), move_.reach.value_or(2.2f)};
        const Sight sight{.ignore = arms_.wielder};
        const std::optional<RayHit> solid = world_.space().cast(ray, sight);
        const bool is_close = solid && solid->distance < ray.reach / 2;
        ray.reach = std::max((solid ? solid->distance : ray.reach) - move_.thickness, 0.0f);
        std::vector<RayHit> people;
        visit_people(world_, ray, move_.thickness, sight, [&](const RayHit& hit) { people.push_back(hit); });
        std::ranges::sort(people, {}, [](const RayHit& hit) { return std::pair(hit.distance, hit.entity.serial); });
        for (const RayHit& hit : people) meet_person(hit, hit.passage.vector(ray.direction));
        if (!solid || is_over_) return;

        const EntityId target = target_in(world_.entities(), solid->entity);
        if (is_new(target ? Value(target) : Value("wall")))
            land_blow(world_, arms_, *solid, solid->passage.vector(ray.direction));
        // A wall to the side only strikes sparks, or nobody could fight in a passage.
        constexpr double straight_ahead = 20;  // Degrees.
        if (target || !is_close || glm::length(angles) > straight_ahead || std::abs(solid->normal.y) > 0.7f) return;
        world_.entities().edit_quietly<Weapon>(arms_.id).struck.set("stopped", static_cast<double>(arms_.ticks));
        hold(world_, arms_, 2 * move_.pause);
        is_over_ = true;
    }

    void meet_person(const RayHit& hit, const dvec3& along) {
        const std::optional<Person> person = person_of(world_, hit.entity);
        if (is_over_ || !person || are_allies(world_.entities(), arms_.wielder, hit.entity)) return;
        const dvec3 direction = direction_or((person->feet - hit.passage.point(standpoint_.origin)) * flat, along);
        // The blade's thickness must reach neither behind its wielder nor round the end of a wall.
        const dvec3 axis(person->feet.x, hit.point.y, person->feet.z);
        const dvec3 gap = hit.passage.vector_back(axis - hit.passage.point(standpoint_.origin));
        const Ray line{standpoint_.origin, direction_or(gap, along),
                       std::max(static_cast<float>(glm::length(gap)) - person->radius, 0.0f)};
        if (glm::dot(direction, along) < 0 || world_.space().cast(line, {.bodies = false}) || !is_new(hit.entity))
            return;
        is_over_ = move_.parryable && parry(world_, hit.entity, arms_.wielder, direction, hit.point);
        if (!is_over_) land_blow(world_, arms_, hit, direction);
    }

    bool is_new(const Value& key) { return world_.entities().edit_quietly<Weapon>(arms_.id).struck.set(key, true); }

    World& world_;
    const Arms& arms_;
    const Move& move_;
    Standpoint standpoint_;
    bool is_over_ = false;
};

}  // namespace

void show_start(World& world, const Arms& arms) {
    const Move& move = *arms.move;
    const Status played =
        move.clip.empty() ? Done{} : play_clip(world, arms.id, move.clip, {.fade = 0.05f, .loop = false});
    if (!played) world.report({arms.file->path, move.line, played.problem().message});
    if (move.kind == MoveKind::reload) sound(world, arms, move.sound, std::nullopt);
}

void begin_strike(World& world, const Arms& arms) {
    const Move& move = *arms.move;
    if (move.kind != MoveKind::reload) sound(world, arms, move.sound, std::nullopt);
    const dvec3 lunge = direction_or(standpoint_of(world, arms).toward({0, 0}) * flat, dvec3(0)) * double{move.lunge};
    if (arms.wielder != player_entity) knock(world, arms.wielder, lunge);
    if (arms.wielder == player_entity && world.player.mover.grounded) world.player.mover.velocity += vec3(lunge);
    if (move.kind == MoveKind::swing) show_trails(world, arms.id, true);
    if (move.kind == MoveKind::shot) shoot(world, arms);
}

void sweep_blade(World& world, const Arms& arms) {
    if (world.entities().find<Weapon>(arms.id)->struck["stopped"].is_nil()) Sweep(world, arms).run();
}

void show_trails(World& world, EntityId weapon, bool are_emitting) {
    if (world.entities().find<Trail>(weapon) != nullptr)
        world.entities().edit_quietly<Trail>(weapon).emitting = are_emitting;
    for (const EntityId child : world.entities().children(weapon)) show_trails(world, child, are_emitting);
}

std::optional<dvec3> parry(World& world, EntityId defender, EntityId attacker, const dvec3& direction,
                           const dvec3& place) {
    constexpr double widest = 0.15;  // The cosine of the angle from ahead.
    const std::optional<Arms> arms = arms_of(world, defender);
    if (!arms || !arms->is_in(MovePhase::active) || arms->move->kind != MoveKind::parry) return std::nullopt;
    const Standpoint standpoint = standpoint_of(world, *arms);
    const dvec3 aim = standpoint.toward({0, 0});
    if (std::max(glm::dot(aim, -direction), glm::dot(direction_or(aim * flat, aim), -direction)) < widest)
        return std::nullopt;

    const Move& move = *arms->move;
    spawn_at(world, move.effect, defender == player_entity ? standpoint.origin + aim * 0.8 - dvec3(0, 0.1, 0) : place,
             up);
    sound(world, *arms, either(move.hit_sound, "kit/sounds/weapons/clash.ogg"), std::nullopt);
    jolt(world, *arms, move.rumble);
    hold(world, arms, move.pause);
    record(world, "parry",
           {{"name", name_of(world.entities(), defender)}, {"target", name_of(world.entities(), attacker)}});
    tell(world, *arms, "parry", {attacker});
    if (person_of(world, attacker)) stagger(world, attacker, move.stagger.value_or(1.2f), defender);
    return aim;
}

}  // namespace firsthand
