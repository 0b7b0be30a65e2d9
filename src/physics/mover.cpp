#include "physics/mover.h"

#include <algorithm>
#include <cmath>

#include "physics/agility.h"

namespace firsthand {
namespace {

// What a tick usually touches: the body wherever it may move to, and the ground a step below.
Bounds usual_reach(const Mover& mover, const MoveTuning& tuning) {
    const float travel = (glm::length(mover.velocity) + tuning.acceleration * tick_seconds) * tick_seconds;
    Bounds reach = Capsule{vec3(0), tuning.radius, tuning.height}.bounds().grown(travel);
    if (mover.grounded) {
        reach.low.y -= tuning.step_height + 0.01f;
        reach.high.y += tuning.step_height + mover.foothold;
    }
    return reach;
}

vec3 wished_velocity(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    if (mover.crouched) return intent.direction * tuning.crouch_speed;
    return intent.direction * (intent.sprint && tuning.sprint ? tuning.sprint_speed : tuning.walk_speed);
}

// Steering in the air can turn and brake, but adds speed only up to what the legs could give.
vec3 steered_in_air(const vec3& velocity, const vec3& wish, const MoveTuning& tuning) {
    if (wish == vec3(0)) return velocity;
    const vec3 flat(velocity.x, 0, velocity.z);
    const float most = std::max(glm::length(flat), glm::length(wish));
    const vec3 push = glm::normalize(wish) * (tuning.air_acceleration * tick_seconds);
    return clamp_length(flat + push, most) + up * velocity.y;
}

// One tick in the air, on the exact parabola, so that jumps and falls do not depend on the length of a tick.
Travel fall(Walker& walker, const vec3& feet, const vec3& before, const MoveTuning& tuning, MoveResult& result) {
    const vec3 after = clamp_length(before - up * (tuning.gravity * tick_seconds), tuning.top_speed);
    const Travel flight = walker.fly(feet, (before + after) * (tick_seconds / 2), after);
    if (!flight.footing) return flight;

    const float by_energy = before.y * before.y + 2 * tuning.gravity * (feet.y - flight.feet.y + flight.stepped);
    result.landing_speed = std::clamp(flight.impact, 0.0f, std::sqrt(std::max(by_energy, 0.0f)));
    const vec3 flat(1, 0, 1);
    const Travel rest = walker.walk(flight.feet, flight.footing->height, flight.unspent * flat, flight.velocity * flat);
    result.stepped = flight.stepped + rest.feet.y - flight.feet.y;
    return rest;
}

float jump_speed(const MoveTuning& tuning) {
    return std::sqrt(2 * tuning.gravity * tuning.jump_height);
}

vec3 steered(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    if (mover.agility.dash > 0 || mover.agility.wall != dvec3(0)) return mover.velocity;
    const vec3 wish = wished_velocity(mover, intent, tuning);
    return mover.grounded ? mover.velocity + clamp_length(wish - mover.velocity, tuning.acceleration * tick_seconds)
                          : steered_in_air(mover.velocity, wish, tuning);
}

// From the ground or a wall, or from where one of them was a moment ago, if it was asked for a moment ago.
bool jump(Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    Agility& agility = mover.agility;
    const bool is_asked = intent.jump || agility.buffered > 0;
    agility.buffered = intent.jump ? tuning.buffer_ticks : std::max(agility.buffered - 1, 0);
    const bool has_footing =
        mover.grounded || (agility.grace > 0 && (mover.velocity.y <= 0 || agility.last_wall != dvec3(0)));
    agility.grace = std::max(agility.grace - 1, 0);
    if (!is_asked || !has_footing || tuning.jump_height == 0) return false;
    mover.velocity += vec3(agility.last_wall) * tuning.wall_jump_speed;
    mover.velocity.y = jump_speed(tuning);
    agility.buffered = agility.grace = 0;
    agility.wall = dvec3(0);
    return true;
}

// It is drawn in to the wall, but only for the move: off the wall's end, it flies straight on.
Travel follow_wall(Walker& walker, const vec3& feet, const Mover& mover) {
    constexpr float pull = 2;  // m/s.
    return walker.drift(feet, (mover.velocity - vec3(mover.agility.wall) * pull) * tick_seconds, mover.velocity);
}

// The velocity, if the water is deep enough to swim in. With no wish to dive, the head floats clear.
std::optional<vec3> swimming(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    constexpr float grip = 0.12f;  // Of the difference from the wish, each tick.
    const float depth = intent.water / tuning.height;
    const bool at_surface = depth < 0.85f;
    const bool is_leaping = at_surface && mover.velocity.y > tuning.swim_speed * 1.1f;
    if (depth < 0.6f || is_leaping || (mover.grounded && at_surface)) return std::nullopt;
    if (at_surface && intent.jump) return mover.velocity * vec3(1, 0, 1) + up * jump_speed(tuning) * 1.3f;
    const float floating = std::clamp((depth - 0.75f) * 4, -1.0f, 1.0f);
    const float rise = intent.rise < -0.3f ? intent.rise : std::min(floating, std::max(intent.rise, 0.25f));
    const vec3 wish = clamp_length(intent.direction + up * rise, 1) * tuning.swim_speed;
    return mover.velocity + (wish - mover.velocity) * grip;
}

// The velocity, if the mover is on a ladder. Backing away climbs down, and a jump lets go.
std::optional<vec3> climbing(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    constexpr float least_wish = 0.3f;
    const float into = -glm::dot(intent.direction, intent.ladder);
    const bool has_jumped = glm::dot(mover.velocity, intent.ladder) > tuning.climb_speed && mover.velocity.y > 0;
    if (intent.ladder == vec3(0) || has_jumped || (mover.grounded && into < least_wish)) return std::nullopt;
    if (intent.jump && !mover.grounded)
        return intent.ladder * tuning.climb_speed * 1.6f + up * jump_speed(tuning) * 0.7f;
    const vec3 sideways = intent.direction + intent.ladder * into;
    return (up * into + (sideways - intent.ladder * std::max(into, 0.0f)) * 0.6f) * tuning.climb_speed;
}

// A body that has fallen on the mover, or been let go inside it, must give way itself: it may not push the mover into a
// wall.
vec3 clear_of_level(const Mover& mover, const MoveTuning& tuning, const Space& space) {
    const float height = body_height(tuning, mover.crouched);
    Surroundings surroundings(space, mover.position, height, usual_reach(mover, tuning), {.bodies = false});
    return Walker(surroundings, tuning, height).pushed_clear(vec3(0));
}

}  // namespace

float body_height(const MoveTuning& tuning, bool crouched) {
    return std::max(crouched ? std::min(tuning.crouch_height, tuning.height) : tuning.height, 2 * tuning.radius);
}

dvec3 middle_of(const Mover& mover, const MoveTuning& tuning) {
    return mover.position + dvec3(up * (body_height(tuning, mover.crouched) / 2));
}

MoveResult step(const Mover& mover, const MoveIntent& intent, const MoveTuning& tuning, const Space& space) {
    Surroundings surroundings(space, mover.position, body_height(tuning, mover.crouched), usual_reach(mover, tuning),
                              {.ignore = intent.ignore});
    MoveResult result{mover};
    Mover& next = result.mover;
    next.crouched =
        intent.crouch || (mover.crouched && !Walker(surroundings, tuning, body_height(tuning, false)).fits(vec3(0)));
    Walker walker(surroundings, tuning, body_height(tuning, next.crouched));
    vec3 feet = walker.pushed_clear(vec3(0));
    if (feet != vec3(0) && (glm::length(feet) > tuning.radius / 2 || !walker.fits(feet)))
        feet = clear_of_level(next, tuning, space);

    std::optional<vec3> weightless = climbing(mover, intent, tuning);
    if (!weightless) weightless = swimming(mover, intent, tuning);
    const bool is_free = !weightless;
    if (is_free) weightless = mantle(next, feet, intent, tuning, walker);
    const bool is_mantling = is_free && weightless;
    Agility& agility = next.agility;
    if (weightless) {
        agility = {.dash_wait = std::max(agility.dash_wait - 1, 0),
                   .mantle_rise = agility.mantle_rise,
                   .mantle_way = agility.mantle_way};
    } else {
        result.dashed = dash(next, intent, tuning);
        run_on_wall(next, feet, intent, tuning, surroundings);
        next.velocity = steered(next, intent, tuning);
        result.jumped = jump(next, intent, tuning);
    }

    const vec3 velocity = next.velocity;
    const bool walking = mover.grounded && !result.jumped && !weightless;
    const Travel travel = weightless ? walker.drift(feet, *weightless * tick_seconds, *weightless)
                          : walking  ? walker.walk(feet, feet.y + mover.foothold, velocity * tick_seconds, velocity)
                          : agility.wall != dvec3(0) ? follow_wall(walker, feet, next)
                                                     : fall(walker, feet, velocity, tuning, result);
    next.position += dvec3(travel.feet);
    next.velocity = travel.velocity + 0.0f;  // Adding zero turns -0 into 0.
    next.grounded = travel.footing.has_value();
    next.foothold = travel.footing ? travel.footing->height - travel.feet.y : 0;
    if (agility.wall != dvec3(0) && next.grounded) result.landing_speed = std::max(-velocity.y, 0.0f);
    if (is_mantling && agility.mantle_rise == 0)
        next.velocity.y = std::min(next.velocity.y, 1.0f);  // Or it would vault on.
    end_dash(next);
    if (next.grounded)
        std::tie(agility.grace, agility.wall, agility.last_wall) =
            std::tuple(tuning.grace_ticks + 1, dvec3(0), dvec3(0));
    if (walking && travel.footing)
        result.stepped = glm::dot(travel.feet, travel.footing->slope) / travel.footing->slope.y;
    return result;
}

Mover place_mover(const dvec3& feet, const MoveTuning& tuning, const Space& space) {
    constexpr float lift_step = 0.1f;
    constexpr float ground_gap = 0.005f;
    Surroundings surroundings(space, feet, body_height(tuning, false), usual_reach({}, tuning));
    for (int lifts = 0; static_cast<float>(lifts) * lift_step < 2 * tuning.height; ++lifts) {
        const float lift = static_cast<float>(lifts) * lift_step;
        for (const bool crouched : {false, true}) {
            Walker walker(surroundings, tuning, body_height(tuning, crouched));
            const vec3 clear = walker.pushed_clear(up * lift);
            // A long push may have gone through a surface to its far side.
            if (!walker.fits(clear) || glm::distance(clear, up * lift) > tuning.radius + ground_gap) continue;
            const std::optional<Footing> footing = walker.settle(clear, lift + ground_gap, infinity);
            return {.position = feet + dvec3(footing ? footing->feet : clear),
                    .grounded = footing.has_value(),
                    .crouched = crouched,
                    .foothold = footing ? footing->height - footing->feet.y : 0};
        }
    }
    return {.position = feet};
}

}  // namespace firsthand
