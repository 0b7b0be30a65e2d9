#pragma once

#include <optional>

#include "physics/space.h"

namespace firsthand {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0f / ticks_per_second;

struct MoveTuning {
    float radius = 0.35f;            // m. Too high does not fit through doors; too low lets the eye into walls.
    float height = 1.8f;             // m, standing.
    float crouch_height = 1.1f;      // m.
    float walk_speed = 5.0f;         // m/s over the ground, whatever its slope.
    float sprint_speed = 8.0f;       // m/s.
    float crouch_speed = 2.5f;       // m/s.
    float acceleration = 50.0f;      // m/s² on the ground, to start, stop and turn. Too low feels like ice.
    float air_acceleration = 12.0f;  // m/s² of steering in the air.
    float step_height = 0.4f;        // m. Too low snags on stairs; too high walks up crates.
    float max_slope = 46.0f;         // Degrees. Anything steeper is a wall to walk at and a slide to land on.
    float jump_height = 1.2f;        // m.
    float gravity = 20.0f;           // m/s².
    float top_speed = 60.0f;         // m/s in the air.
    float swim_speed = 3.0f;         // m/s.
    float climb_speed = 2.5f;        // m/s on a ladder.
    int grace_ticks = 6;   // After a ledge or a wall, in which a jump still counts. Too high jumps from thin air.
    int buffer_ticks = 6;  // Before a landing, in which a jump is remembered.

    bool sprint = true;
    bool dash = true;
    float dash_speed = 18.0f;    // m/s.
    float dash_time = 0.2f;      // s.
    float dash_cooldown = 1.0f;  // s from the start of one to the next.

    bool wall_run = false;
    float wall_run_speed = 9.0f;    // m/s.
    float wall_run_time = 2.0f;     // s.
    float wall_run_gravity = 1.5f;  // m/s².
    float wall_jump_speed = 5.0f;   // m/s away from the wall.

    bool mantle = false;
    float mantle_height = 1.5f;  // m above the feet.
    float mantle_speed = 5.0f;   // m/s.
    float grab_speed = 13.0f;    // m/s of fall that a wall or a ledge can catch. Too high, and no fall need hurt.
};

// What a mover is in the middle of, and what it remembers. Times are in ticks.
struct Agility {
    int grace = 0;
    int buffered = 0;
    int dash = 0;
    int dash_wait = 0;
    float speed_after_dash = 0;
    int wall_ticks = 0;
    dvec3 wall{0};          // The normal of the one that is being run along.
    dvec3 last_wall{0};     // Since the ground. It cannot be taken to again.
    float mantle_rise = 0;  // m still to go.
    dvec3 mantle_way{0};
};

// An upright capsule that walks: the player, or anyone else.
struct Mover {
    dvec3 position{0};  // Of the feet.
    vec3 velocity{0};   // Level while grounded.
    bool grounded = false;
    bool crouched = false;
    float foothold = 0;  // m from the feet up to the point stood on: above 0 on slopes and on the edges of steps.
    Agility agility;
};

// What the mover's owner wants of one tick.
struct MoveIntent {
    vec3 direction{0};  // Level, in the world, and no longer than 1.
    bool sprint = false;
    bool crouch = false;
    bool jump = false;
    bool dash = false;
    vec3 heading{0};  // Level, and of unit length: the way that it faces.
    float rise = 0;   // From -1 to 1: down or up, in water.
    float water = 0;  // m of it above the feet.
    vec3 ladder{0};   // The way that one within reach faces. Moving toward it climbs.
    EntityId ignore;  // A solid to pass through.
};

struct MoveResult {
    Mover mover;
    bool jumped = false;
    bool dashed = false;
    std::optional<float> landing_speed;  // m/s downward at the moment of impact.
    float stepped = 0;                   // m that the feet rose or fell by steps, which the eye should ease over.
};

[[nodiscard]] float body_height(const MoveTuning& tuning, bool crouched);

[[nodiscard]] dvec3 middle_of(const Mover& mover, const MoveTuning& tuning);

// Advances one tick. Equal arguments give bit-equal results.
[[nodiscard]] MoveResult step(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning,
                              const Space& space);

// A mover at rest at `feet`: crouched if there is no room to stand, lifted clear if it is buried, and grounded if
// the ground is there.
[[nodiscard]] Mover place_mover(const dvec3& feet, const MoveTuning& tuning, const Space& space);

}  // namespace firsthand
