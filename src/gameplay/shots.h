#pragma once

#include "physics/ball.h"

// Rays and projectiles that can strike the player, who is not in the space.
namespace firsthand {

struct World;

// The first of the player and the solids that a ray meets. One that starts inside the player does not meet them there.
[[nodiscard]] std::optional<RayHit> cast_at_all(const World& world, const Ray& ray, const Sight& sight);

// Advances every projectile by a tick, and emits `hit` for those that strike something.
void run_projectiles(World& world);

}  // namespace firsthand
