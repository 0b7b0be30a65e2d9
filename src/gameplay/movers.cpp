#include "gameplay/movers.h"

#include <algorithm>

#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/shove.h"

namespace firsthand {
namespace {

dvec3 toward(const dvec3& from, const dvec3& to, double most) {
    return glm::distance(from, to) <= most * (1 + 1e-9) ? to : from + clamp_length(to - from, most);
}

// A solid that has moved in this tick, and is near the player.
struct Passer {
    EntityId entity;
    bool is_body;
    dmat4 motion;
};

std::vector<Passer> passers_of(const World& world) {
    const Entities& entities = world.entities();
    const dvec3 feet = world.player.mover.position;
    const MoveTuning& tuning = world.rules.tuning.move;
    const WorldBounds body = widened(Capsule{vec3(0), tuning.radius, tuning.height}.bounds()).moved(feet);
    std::vector<Passer> passers;
    world.space().visit_moving(body.grown(longest_ride), [&](const Collider& collider) {
        const Entities::Move* move = entities.move_of(collider.entity);
        if (move == nullptr || std::ranges::count(passers, collider.entity, &Passer::entity) > 0) return;
        if (collider.body && collider.body == passed_body(world)) return;
        const dmat4 now = entities.world_transform(collider.entity);
        const dmat4 motion = now * inverse_affine(move->world);
        const double travel = glm::distance(transform_point(motion, feet), feet);
        const WorldBounds bounds = transformed(widened(collider.mesh->boxes.bounds), collider.transform);
        if (now != move->world && travel < longest_ride && bounds.overlaps(body.grown(travel + 0.05)))
            passers.push_back({collider.entity, static_cast<bool>(collider.body), motion});
    });
    std::ranges::sort(passers, {}, [](const Passer& passer) { return passer.entity.serial; });
    return passers;
}

void put_back(World& world, EntityId solid) {
    Entities& entities = world.entities();
    for (EntityId id = solid; id; id = entities.parent(id)) {
        const Entities::Move* move = entities.move_of(id);
        const auto* now = entities.find<Transform>(id);
        if (move == nullptr || now == nullptr || (now->position == move->position && now->rotation == move->rotation))
            continue;
        const std::pair before(move->position, move->rotation);
        auto& transform = entities.edit<Transform>(id);
        std::tie(transform.position, transform.rotation) = before;
        emit(world, whole_of(entities, id), "blocked", {player_entity});
    }
}

}  // namespace

void run_glides(World& world) {
    Entities& entities = world.entities();
    for (const auto& [id, glide] : entities.all<Glide>()) {
        if (!entities.enabled(id)) continue;
        auto& transform = entities.edit<Transform>(id);
        if (glide.rotation) {
            const auto pivot = [&] {
                return transform_point(compose(dvec3(0), transform.rotation, transform.scale), glide.pivot);
            };
            const dvec3 before = pivot();
            transform.rotation = toward(transform.rotation, *glide.rotation, glide.turn_speed / ticks_per_second);
            transform.position += before - pivot();
        }
        if (!glide.position) continue;
        const double stoppable = std::sqrt(2 * glide.acceleration * glm::distance(transform.position, *glide.position));
        const double pace = glide.acceleration > 0
                                ? std::min({glide.speed, stoppable, glide.pace + glide.acceleration / ticks_per_second})
                                : glide.speed;
        transform.position = toward(transform.position, *glide.position, pace / ticks_per_second);
        entities.edit_quietly<Glide>(id).pace = pace;
    }
}

void finish_glides(World& world) {
    Entities& entities = world.entities();
    std::vector<EntityId> arrived;
    for (const auto& [id, glide] : entities.all<Glide>()) {
        const auto& [position, rotation] =
            std::tie(entities.find<Transform>(id)->position, entities.find<Transform>(id)->rotation);
        if (glide.position.value_or(position) == position && glide.rotation.value_or(rotation) == rotation)
            arrived.push_back(id);
    }
    std::ranges::sort(arrived, {}, &EntityId::serial);
    for (const EntityId id : arrived) {
        entities.remove<Glide>(id);
        emit(world, whole_of(entities, id), "arrive", {id});
    }
}

dvec3 move_solids(World& world) {
    world.solids.update(*world.level);
    const std::vector<Passer> passers = passers_of(world);
    if (passers.empty()) return dvec3(0);
    const MoveTuning& tuning = world.rules.tuning.move;
    const Space& space = world.space();
    const dvec3 feet = world.player.mover.position;
    Mover mover = world.player.mover;

    std::vector<EntityId> culprits;
    const auto ground = std::ranges::find_if(passers, [&](const Passer& passer) {
        return stands_on(mover, transform_point(passer.motion, feet), passer.entity, tuning, space);
    });
    if (ground != passers.end()) {
        mover.position =
            slid_toward(mover, transform_point(ground->motion, feet), {.ignore = ground->entity}, tuning, space);
        if (!ground->is_body) culprits.push_back(ground->entity);
    }
    const dvec3 ride = (mover.position - feet) * double{ticks_per_second};
    for (const Passer& passer : passers) {
        if (passer.is_body || (ground != passers.end() && &passer == &*ground)) continue;
        const dvec3 pushed = pushed_by(mover, transform_point(passer.motion, feet), passer.entity, tuning, space);
        if (pushed == mover.position) continue;
        mover.position = slid_toward(mover, pushed, {.ignore = passer.entity}, tuning, space);
        culprits.push_back(passer.entity);
    }

    std::erase_if(culprits, [&](EntityId solid) { return has_room(mover, {.only = solid}, tuning, space); });
    if (!culprits.empty()) {
        for (const EntityId solid : culprits) put_back(world, solid);
        if (ground != passers.end() && !ground->is_body) put_back(world, ground->entity);
        world.solids.update(*world.level);
        return dvec3(0);
    }
    world.player.mover = mover;
    if (ground != passers.end()) {
        const double turn = aim_along(dmat3(ground->motion) * dvec3(0, 0, -1)).yaw;
        world.player.aim = turned(world.player.aim, {turn, 0});
    }
    return ride;
}

}  // namespace firsthand
