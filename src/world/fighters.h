#pragma once

#include "world/entities.h"

// The components of those that walk and fight.
namespace firsthand {

// An upright capsule that walks with the player's mover. Its entity is at its feet, and none of its parts is solid.
struct Character {
    static constexpr std::string_view type_name = "character";

    float radius = 0.35f;    // m.
    float height = 1.8f;     // m.
    float speed = 3.5f;      // m/s.
    float turn_speed = 480;  // Degrees a second.
    float mass = 80;         // kg. The heavier is pushed and knocked back less.
    float poise = 0;         // Seconds. A stagger that is no longer is shrugged off.
    std::string team;        // Its weapons spare those that have the same.
    bool solid = true;       // Whether it is hit, and is in others' way.
    dvec3 velocity{0};
    bool grounded = false;
    bool reachable = true;  // Whether its last path led all the way.

    float foothold = 0;
    int sliding = 0;  // Ticks left of a push.
    Value goal;       // A place or an entity.
    float pace = 0;   // m/s. At 0, its speed.
    float within = 0;
    Value facing;  // Likewise.

    static Fields fields();
};

// Gives its entity the moves in a file. Its wielder is the player or the character that it belongs to.
struct Weapon {
    static constexpr std::string_view type_name = "weapon";

    FileName path;
    std::optional<float> rounds;  // In its magazine. Without a number, it is full.

    std::string move;  // That is under way.
    int ticks = 0;     // Of it so far.
    Value struck;      // The set of those that it has hit.
    std::string next;  // What the combo would go on with, until `next_until`.
    double next_until = 0;
    int asked = -1;  // An action that was pressed too early, and is remembered until `asked_until`.
    double asked_until = 0;
    Value ready;  // By move: the clock at which its cooldown ends.
    int paused = 0;
    int staggered = 0;
    dvec3 from_offset{0};  // The pose from which this move set out.
    dvec3 from_rotation{0};
    double from_scale = 1;
    double stride = 0;  // m walked, for its bob.

    static Fields fields();
};

// The player or the character that this entity is, or is a part of.
[[nodiscard]] EntityId wielder_of(const Entities& entities, EntityId id);

// The entity itself if it has a weapon, or else its first enabled descendant that has.
[[nodiscard]] EntityId weapon_of(const Entities& entities, EntityId id);

}  // namespace firsthand
