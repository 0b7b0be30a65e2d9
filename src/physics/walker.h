#pragma once

#include <optional>

#include "physics/mover.h"
#include "physics/surroundings.h"

namespace firsthand {

// Where a capsule can stand.
struct Footing {
    vec3 feet;
    float height;  // Of the point stood on.
    vec3 slope;    // The ground's normal. On the edge of a step it is straight up.
};

// The end of a move.
struct Travel {
    vec3 feet;
    vec3 velocity;
    std::optional<Footing> footing;  // None if the move ended in the air.
    std::optional<Contact> blocker;  // The first thing in the way that was not ground.
    vec3 unspent{0};                 // What was left of the move when a fall met the ground.
    float impact = 0;                // m/s downward just before that.
    float stepped = 0;               // m by which a step raised a fall's end.
};

// Moves one capsule through its surroundings: sliding, stepping and finding the ground. It knows nothing of
// speeds, jumps or time. Positions are relative to the surroundings' origin.
class Walker {
public:
    Walker(Surroundings& surroundings, const MoveTuning& tuning, float height);

    // Makes a level move over the ground, up and down slopes and steps. `ground` is the height stood on.
    [[nodiscard]] Travel walk(const vec3& feet, float ground, const vec3& move, const vec3& velocity);

    // Makes a move through the air, sliding along what it hits until it lands.
    [[nodiscard]] Travel fly(const vec3& feet, const vec3& move, const vec3& velocity);

    // The same, but it goes on over the ground with what is left of the move.
    [[nodiscard]] Travel drift(const vec3& feet, const vec3& move, const vec3& velocity);

    // Lowers the capsule by up to `depth` onto something to stand on, which must be no higher than `highest`.
    [[nodiscard]] std::optional<Footing> settle(const vec3& feet, float depth, float highest);

    // The nearest position at which the capsule overlaps nothing, as far as a few pushes find one.
    [[nodiscard]] vec3 pushed_clear(vec3 feet);

    // How far up the top is of a wall that the capsule is against, if that is within `highest` and has room to stand.
    [[nodiscard]] std::optional<float> ledge_above(const vec3& feet, const vec3& toward, float highest);

    [[nodiscard]] bool fits(const vec3& feet);

private:
    [[nodiscard]] Capsule capsule(const vec3& feet) const { return {feet, tuning_.radius, height_}; }
    [[nodiscard]] bool is_walkable(const vec3& normal) const { return normal.y >= slope_.cos - 1e-4; }

    [[nodiscard]] Travel slide_level(const vec3& feet, vec3 move, const vec3& velocity);
    [[nodiscard]] Travel slide_free(const vec3& feet, vec3 move, const vec3& velocity);
    [[nodiscard]] Travel step_over(const vec3& feet, float lift, float highest, const vec3& move, const vec3& velocity);
    [[nodiscard]] std::optional<Travel> clear_riser(const vec3& feet, const vec3& move, const vec3& velocity);
    [[nodiscard]] std::optional<Footing> footing_at(const vec3& feet, const Contact& contact, float highest) const;
    [[nodiscard]] bool is_step(const vec3& feet, const Contact& contact, float highest) const;
    [[nodiscard]] std::optional<Footing> wedged_at(const vec3& feet);

    Surroundings& surroundings_;
    const MoveTuning& tuning_;
    float height_;
    SinCos slope_;  // Of the steepest walkable slope.
};

}  // namespace firsthand
