#pragma once

#include "physics/walker.h"

// The dash, the wall-run and the mantle. Each changes the velocity that `step` is about to move by, and its own state.
namespace firsthand {

// Returns whether one has just begun. While it lasts, the velocity is not to be steered.
bool dash(Mover& mover, const MoveIntent& intent, const MoveTuning& tuning);
void end_dash(Mover& mover);

// Takes to a wall, follows it or leaves it. While `agility.wall` is set, the velocity is the whole tick's.
void run_on_wall(Mover& mover, const vec3& feet, const MoveIntent& intent, const MoveTuning& tuning,
                 Surroundings& surroundings);

// Catches a ledge or goes on up one, and returns the velocity if so.
[[nodiscard]] std::optional<vec3> mantle(Mover& mover, const vec3& feet, const MoveIntent& intent,
                                         const MoveTuning& tuning, Walker& walker);

}  // namespace firsthand
