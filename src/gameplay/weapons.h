#pragma once

#include "gameplay/armory.h"

// When a weapon's moves begin and end. strikes.h has what they do, and poses.h how they look in the hand.
namespace firsthand {

// A weapon, with what it is doing. It holds no reference into the entities.
struct Arms {
    EntityId id;
    EntityId wielder;  // The weapon itself, if it is nobody's.
    const WeaponFile* file;
    const Move* move;  // Null at rest.
    int ticks;

    [[nodiscard]] bool is_in(MovePhase phase) const { return move != nullptr && move->phase_at(ticks) == phase; }
};

// Of a weapon, or of whoever holds one.
[[nodiscard]] std::optional<Arms> arms_of(World& world, EntityId id);

// Returns false, and does nothing, if the weapon is busy, the move is cooling down, or it lacks rounds.
bool start_move(World& world, const Arms& arms, const Move& move);

// Ends a person's move, and lets them start none for a while, unless they have the poise for that long.
void stagger(World& world, EntityId id, double seconds, EntityId by);

// For the weapon's script and its wielder's.
void tell(World& world, const Arms& arms, std::string_view event, const std::vector<Value>& arguments);

// Whether the player is looking along this weapon's sights.
[[nodiscard]] bool is_aiming(const World& world, const Arms& arms);

// Tells the HUD and the view of the weapon in hand.
void show_weapon(World& world);

// Answers the player's buttons, and advances every weapon by a tick.
void run_weapons(World& world);

}  // namespace firsthand
