#pragma once

#include "gameplay/weapons.h"

// What a move does: blades, shots and parries, and what is seen and heard of them.
namespace firsthand {

// As a move begins.
void show_start(World& world, const Arms& arms);

// As its start-up ends: a lunge, a sound, and any shot.
void begin_strike(World& world, const Arms& arms);

// Each tick of a swing. All of the arc so far is swept again, so what comes into it late is still hit, and once.
void sweep_blade(World& world, const Arms& arms);

void show_trails(World& world, EntityId weapon, bool are_emitting);

// If a person is parrying toward what comes along `direction`, that is announced, and the way that they aim is
// returned.
std::optional<dvec3> parry(World& world, EntityId defender, EntityId attacker, const dvec3& direction,
                           const dvec3& place);

}  // namespace firsthand
