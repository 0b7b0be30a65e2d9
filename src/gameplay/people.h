#pragma once

#include "physics/ball.h"
#include "physics/mover.h"
#include "world/fighters.h"

// What the player and characters have in common: each is an upright capsule that is not in the space.
namespace firsthand {

struct World;

struct Person {
    EntityId id;
    dvec3 feet;
    float radius;
    float height;
    vec3 velocity;

    [[nodiscard]] dvec3 middle() const { return feet + dvec3(0, height / 2, 0); }
};

// Nothing for any other entity.
[[nodiscard]] std::optional<Person> person_of(const World& world, EntityId id);

// The living player and the solid characters that a ball touches on a straight move, in no order.
void visit_people(const World& world, const dvec3& from, const dvec3& move, float radius,
                  FunctionRef<void(const BallHit&)> visit);

// Those that a ray of some thickness meets, through portals. It does not meet one that it starts inside.
void visit_people(const World& world, const Ray& ray, float thickness, const Sight& sight,
                  FunctionRef<void(const RayHit&)> visit);

// The first solid that a ray meets, or a nearer person who is `wanted`.
[[nodiscard]] std::optional<RayHit> cast_at_all(const World& world, const Ray& ray, const Sight& sight,
                                                FunctionRef<bool(EntityId)> wanted);

[[nodiscard]] bool are_allies(const Entities& entities, EntityId a, EntityId b);

// Adds to a person's velocity, and lets them slide with it for a moment.
void knock(World& world, EntityId id, const dvec3& velocity);

// Where a place is seen to be from another, by the shortest straight way.
[[nodiscard]] dvec3 apparent_place(const World& world, const dvec3& from, const dvec3& place);

// Emits `hear` for each character in earshot. Through a solid, that is a third as far.
void make_noise(World& world, const dvec3& place, double range, EntityId source);

}  // namespace firsthand
