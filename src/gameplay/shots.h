#pragma once

namespace firsthand {

struct World;

// Advances every projectile by a tick, and emits `hit` for those that strike something.
void run_projectiles(World& world);

}  // namespace firsthand
