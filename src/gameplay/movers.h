#pragma once

#include "core/math.h"

// Doors, lifts and whatever else is moved, and what they do to the player.
namespace firsthand {

struct World;

inline constexpr double longest_ride =
    3;  // m in a tick. A solid that goes further has jumped, and takes nothing along.

// Takes each entity that has a Glide one tick nearer its end.
void run_glides(World& world);

// Brings the space up to date. What has moved carries the player or pushes them aside; if it would crush them, it is
// put back and told that it is blocked. Returns the velocity of what they stand on.
dvec3 move_solids(World& world);

// Tells the entities whose glides have ended.
void finish_glides(World& world);

}  // namespace firsthand
