#pragma once

#include "physics/mover.h"
#include "world/command.h"
#include "world/fields.h"

namespace firsthand {

// The [player] table of game.toml.
struct PlayerTuning {
    MoveTuning move;
    float eye_height = 1.65f;  // m, standing. Crouching lowers it as far as it lowers the head.
    float health = 100;
    float safe_fall = 4;     // m that can be fallen unhurt.
    float fall_damage = 10;  // Health for each metre beyond that.
    int respawn_ticks = 120;
    float reach = 2.2f;      // m from the eye within which things can be used.
    float carry_mass = 40;   // kg. Anything heavier can only be pushed.
    float push_force = 900;  // N.
    float throw_speed = 9;   // m/s.
    float funnel = 25;       // m/s² with which a fall is steered into a floor portal.

    float head_bob = 1;  // These four move only the picture.
    float landing_dip = 1;
    float wall_tilt = 12;  // Degrees.
    float speed_fov = 12;  // Degrees that the view widens by at most.

    static Fields fields();
    static Fields move_fields();
};

// For saves and the hash.
[[nodiscard]] Fields agility_fields();

// Returns the value of this name, and sets it unless `value` is nil.
Result<Value> tune(PlayerTuning& tuning, std::string_view name, const Value& value);

// Where the player starts, and starts again.
struct Spawn {
    dvec3 feet{0};
    Aim aim;
    float fly_speed = 0;     // m/s. Above 0 where the level has no floor, and the player flies through it.
    double fatal_depth = 0;  // The height below which the player has fallen out of the world.
};

struct Player {
    Mover mover;
    Aim aim;
    Actions held;  // In the last tick, to tell a press from a hold.
    float health = 0;
    float eye_height = 0;  // Above the feet. It eases toward where it belongs, which smooths stairs and crouching.
    int ticks_dead = 0;
    dvec3 lean{0};           // From where the eye belongs to where a portal has left it.
    dquat tilt{1, 0, 0, 0};  // Likewise, from the aim. Both ease away.

    [[nodiscard]] dvec3 eye() const { return mover.position + dvec3(0, eye_height, 0) + lean; }
    [[nodiscard]] bool dead() const { return health <= 0; }
};

// A tilt is wholly given by its vector part, which is all that a save has of it.
[[nodiscard]] inline dquat tilt_about(const dvec3& part) {
    return {std::sqrt(std::max(1 - length_squared(part), 0.0)), part};
}

struct PlayerRules {
    PlayerTuning tuning;
    Spawn spawn;
};

[[nodiscard]] Player spawn_player(const PlayerRules& rules, const Space& space);

// What is around the player, besides the space.
struct Situation {
    float water = 0;  // m of it above the feet.
    vec3 ladder{0};   // The way that one within reach faces.
    EntityId passed;  // A body to go through.
};

// Moves the player for one tick.
MoveResult update_player(Player& player, const Command& command, const Situation& situation, const PlayerRules& rules,
                         const Space& space);

// Level, in the world, and no longer than 1.
[[nodiscard]] vec3 walking_direction(const Command& command);

[[nodiscard]] float fall_damage(float speed, const PlayerTuning& tuning);

void hash_player(const Player& player, Hasher& hasher);

// How anything that flies freely answers a command: forward is where it looks, jump rises and crouch sinks.
[[nodiscard]] dvec3 flight_velocity(const Command& command, float speed);

}  // namespace firsthand
