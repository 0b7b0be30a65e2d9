#pragma once

#include "gameplay/weapons.h"

// Where the weapon in hand is. It is posed each tick, and frames turn it smoothly between ticks as they do any entity.
namespace firsthand {

// With the rotation along the shortest arc.
[[nodiscard]] Pose mixed(const Pose& from, const Pose& to, double share);

// `ticks` into a move that set out `from` one pose, and is to end at `rest`.
[[nodiscard]] Pose pose_during(const WeaponFile& file, const Move& move, double ticks, const Pose& from,
                               const Pose& rest);

// The name of the pose that it is in, or would be in but for a move.
[[nodiscard]] std::string_view resting_pose(const World& world, const Arms& arms);

// For the weapon that a game starts with, which is not drawn first.
void hold_at_rest(World& world, const Arms& arms);

// Neither does anything to a weapon whose file has no `idle` pose.
void pose_in_hand(World& world, const Arms& arms);

}  // namespace firsthand
