#pragma once

#include "gameplay/player.h"

// The player's view through a portal: mapped exactly, and then eased back to where an upright body has it.
namespace firsthand {

struct World;

// How the eye is turned, on the body's side of any portal.
[[nodiscard]] dquat facing_of(const Player& player);

// Gives a player whose mover has been moved by `link` the view that they had, as the link maps it.
void carry_view(Player& player, const dvec3& former_eye, const dmat4& link);

// Brings it a tick nearer to upright.
void right_view(Player& player);

// Draws the eye in from any solid that its lean has put it in or beyond.
void keep_eye_clear(Player& player, const MoveTuning& tuning, const Space& space);

// The portals between the player's middle and a point near them, such as the eye.
[[nodiscard]] Passage passage_to(const dvec3& point, const Player& player, const MoveTuning& tuning,
                                 const Space& space);

// Puts the player's two entities where the player is. The eye's may be beyond a portal.
void place_player_entities(World& world);

}  // namespace firsthand
