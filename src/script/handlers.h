#pragma once

#include <array>

namespace firsthand {

// A function of a script that the engine calls.
struct Handler {
    const char* signature;
    const char* summary;
};

inline constexpr auto handlers = std::to_array<Handler>({
    {"start(self)", "Once, when the entity first exists. Not again after a load, a reload or a return to its level."},
    {"update(self, dt)", "Each tick, while it is enabled. A script without one costs nothing while idle."},
    {"on_use(self, by)", "The player has used it. Having this makes it usable."},
    {"on_enter(self, who, trigger)",
     "The player, a rigid body, a projectile or something with health has entered it, or a trigger among its parts."},
    {"on_leave(self, who, trigger)", "It has left, died or been destroyed."},
    {"on_damage(self, amount, source, direction)", "It has been hurt."},
    {"on_death(self, source)", "Its health has reached 0."},
    {"on_arrive(self, part)", "A `move_to`, a `turn_to` or a `walk_to` has ended."},
    {"on_blocked(self, by)", "Its last move would have crushed the player, and has been undone."},
    {"on_impact(self, speed, other)",
     "A rigid body has struck something, or been struck. `other` is the other body, if it was one."},
    {"on_hit(self, hit)",
     "A projectile or a weapon has struck something: `{entity, part, position, normal}`, with a projectile's `speed` "
     "and `owner`, or the `move`. A weapon's events go to its wielder too."},
    {"on_move(self, name)", "A weapon's move has begun."},
    {"on_move_end(self, name)", "It has ended, or been cut short."},
    {"on_parry(self, attacker)", "It has turned a blow or a projectile."},
    {"on_stagger(self, seconds, by)", "It has been staggered."},
    {"on_hear(self, place, source)", "A character has heard a noise."},
    {"on_teleport(self, entry, exit)", "It has gone through a portal. For the player, the game's script gets it."},
    {"on_clip_end(self, clip)", "A clip of its own or of a part's that does not loop has reached its last frame."},
    {"on_clip_event(self, name)", "Such a clip, looping or not, has passed a `ClipEvent`."},
    {"on_grab(self)", "The player has picked it up."},
    {"on_drop(self)", "They have dropped or thrown it."},
    {"on_equip(self)", "It is now the item in hand. Having this makes a prefab something to hold."},
    {"on_unequip(self)", "It has been put away, and disabled."},
    {"on_press(self, action)", "Every script: an action has begun."},
    {"on_release(self, action)", "Every script: it has ended."},
    {"on_ui(self, id, value)",
     "Every script: an element of a page has been chosen. Its value is a number, a boolean, text or nil. Leaving a "
     "modal page gives `close` and the page's name."},
    {"on_item(self, name, count)", "Every script: the inventory has changed."},
    {"on_said(self, line)", "Every script: a line is over. It is given by its file, or else its text."},
    {"on_level(self, name)", "Every script: the player has entered this level."},
    {"on_reload(self)",
     "Every script: an edit has been taken in, or its level's scene has changed since it was saved."},
    {"on_jump(self)", "The game's script: the player has jumped."},
    {"on_dash(self)", "The game's script: they have dashed."},
    {"on_wall_run(self)", "The game's script: they have taken to a wall."},
    {"on_wall_jump(self)", "The game's script: they have jumped off one."},
    {"on_mantle(self)", "The game's script: they have caught a ledge."},
    {"on_land(self, speed)", "The game's script: they have landed."},
    {"on_respawn(self)", "The game's script: they have come back from death."},
    {"on_win(self)", "The game's script: `game.win` has been called."},
});

}  // namespace firsthand
