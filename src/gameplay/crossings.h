#pragma once

#include "physics/mover.h"

// Takes the player and rigid bodies through portals, and out of those that close or move.
namespace firsthand {

struct World;

// If the player's middle has passed into a portal since `before`, they come out of the other end.
void cross_player(World& world, const Mover& before);

// For an entity that has just been put at the other end.
void announce_crossing(World& world, EntityId id, const Opening& entry);

// Answers for any portal that has changed since the last call, and for any that a solid has moved the player into. The
// player's middle was at `middle` before either.
void follow_portals(World& world, const dvec3& middle);

}  // namespace firsthand
