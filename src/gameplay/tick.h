#pragma once

#include "world/command.h"

namespace firsthand {

struct World;

// Every system, in order.
void run_tick(World& world, const Command& command);

// Finishes what has been done to the world between ticks, such as loading a level or running a console line.
void catch_up(World& world);

// Moves the player at once, to stand at `feet`.
void teleport_player(World& world, const dvec3& feet, const Aim& aim);

}  // namespace firsthand
