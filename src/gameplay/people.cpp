#include "gameplay/people.h"

#include <algorithm>

#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/routes.h"

namespace firsthand {

std::optional<Person> person_of(const World& world, EntityId id) {
    if (id == player_entity) {
        const Mover& mover = world.player.mover;
        const MoveTuning& tuning = world.rules.tuning.move;
        return Person{id, mover.position, tuning.radius, body_height(tuning, mover.crouched), mover.velocity};
    }
    const auto* character = world.entities().find<Character>(id);
    if (character == nullptr) return std::nullopt;
    return Person{id, world.entities().world_transform(id)[3], character->radius,
                  std::max(character->height, 2 * character->radius), character->velocity};
}

void visit_people(const World& world, const dvec3& from, const dvec3& move, float radius,
                  FunctionRef<void(const BallHit&)> visit) {
    const auto try_person = [&](EntityId id) {
        const std::optional<Person> person = person_of(world, id);
        const auto hit =
            person ? sweep_ball({person->feet - from, person->radius, person->height}, move, radius) : std::nullopt;
        if (hit) visit({hit->share, hit->normal, id});
    };
    if (!world.player.dead()) try_person(player_entity);
    for (const auto& [id, character] : world.entities().all<Character>()) {
        if (character.solid && world.entities().enabled(id)) try_person(id);
    }
}

void visit_people(const World& world, const Ray& ray, float thickness, const Sight& sight,
                  FunctionRef<void(const RayHit&)> visit) {
    constexpr double farthest = 1e6;  // m.
    double travelled = 0;
    const auto try_leg = [&](const dvec3& from, const dvec3& move, const Passage& passage) {
        visit_people(world, from, move, thickness, [&](const BallHit& met) {
            if (met.entity == sight.ignore || (met.share == 0 && passage.hops == 0 && thickness == 0)) return;
            visit({.distance = static_cast<float>(travelled + glm::length(move) * met.share),
                   .point = from + move * met.share - met.normal * double{thickness},
                   .normal = met.normal,
                   .front = true,
                   .entity = met.entity,
                   .passage = passage});
        });
        travelled += glm::length(move);
    };
    const bool is_shut = sight.portals == Sight::Portals::shut;
    follow(is_shut ? std::span<const Opening>() : world.space().openings(), ray.origin,
           dvec3(ray.direction) * std::min<double>(ray.reach, farthest), try_leg);
}

std::optional<RayHit> cast_at_all(const World& world, const Ray& ray, const Sight& sight,
                                  FunctionRef<bool(EntityId)> wanted) {
    std::optional<RayHit> first = world.space().cast(ray, sight);
    if (world.entities().all<Character>().empty() && !wanted(player_entity)) return first;
    visit_people(world, {ray.origin, ray.direction, first ? first->distance : ray.reach}, 0, sight,
                 [&](const RayHit& hit) {
                     if (wanted(hit.entity) && (!first || std::pair(hit.distance, hit.entity.serial) <
                                                              std::pair(first->distance, first->entity.serial)))
                         first = hit;
                 });
    return first;
}

bool are_allies(const Entities& entities, EntityId a, EntityId b) {
    const auto team_of = [&](EntityId id) -> std::string_view {
        if (id == player_entity) return "player";
        const auto* character = entities.find<Character>(id);
        return character != nullptr ? std::string_view(character->team) : "";
    };
    return !team_of(a).empty() && team_of(a) == team_of(b);
}

void knock(World& world, EntityId id, const dvec3& velocity) {
    constexpr int sliding_ticks = 18;
    constexpr float hop = 0.3f;  // Of the speed. On their feet, the player would stop at once.
    if (velocity == dvec3(0)) return;
    if (id == player_entity) {
        Mover& mover = world.player.mover;
        mover.velocity += vec3(velocity);
        if (std::exchange(mover.grounded, false))
            mover.velocity.y =
                std::max(mover.velocity.y, std::min(hop * static_cast<float>(glm::length(velocity)), 3.0f));
    } else if (world.entities().find<Character>(id) != nullptr) {
        auto& character = world.entities().edit_quietly<Character>(id);
        character.velocity = clamp_length(character.velocity + velocity, 100);
        character.sliding = sliding_ticks;
    }
}

dvec3 apparent_place(const World& world, const dvec3& from, const dvec3& place) {
    dvec3 image = place;
    double shortest = glm::distance(from, place);
    visit_routes(world.space().openings(), from, place, shortest, [&](const Route& route) {
        if (route.passage.hops > 0 && route.is_straight && route.length < shortest)
            std::tie(image, shortest) = std::pair(route.image(), route.length);
    });
    return image;
}

void make_noise(World& world, const dvec3& place, double range, EntityId source) {
    const auto is_blocked = [&](const Route::Leg& leg) {
        const Ray ray{leg.from, direction_or(leg.to - leg.from, dvec3(up)),
                      static_cast<float>(glm::distance(leg.from, leg.to)) - 0.1f};
        return ray.reach > 0 && world.space().cast(ray, {.bodies = false, .portals = Sight::Portals::shut});
    };
    std::vector<EntityId> hearers;
    for (const auto& [id, character] : world.entities().all<Character>()) {
        if (id == source || !world.entities().enabled(id)) continue;
        const dvec3 ear = dvec3(world.entities().world_transform(id)[3]) + dvec3(0, character.height * 0.9, 0);
        bool hears = false;
        visit_routes(world.space().openings(), ear, place, range, [&](const Route& route) {
            hears = hears || route.length < range / 3 || std::ranges::none_of(route.legs(), is_blocked);
        });
        if (hears) hearers.push_back(id);
    }
    std::ranges::sort(hearers, {}, &EntityId::serial);
    for (const EntityId id : hearers) emit(world, id, "hear", {place, source});
}

}  // namespace firsthand
