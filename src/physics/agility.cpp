#include "physics/agility.h"

#include <algorithm>

#include "physics/ticks.h"

namespace firsthand {
namespace {

constexpr vec3 flat(1, 0, 1);

// The level normal of a wall that is at hand. Over an edge it stays as it was, so that a corner is run past and not
// round.
std::optional<vec3> wall_at(const vec3& feet, const vec3& former, const MoveTuning& tuning,
                            Surroundings& surroundings) {
    constexpr float reach = 0.25f;    // m.
    constexpr float steepest = 0.4f;  // The sine of the most that it may lean.
    const float radius = tuning.radius + reach;
    const auto overlap = surroundings.overlap(
        {feet + up * tuning.step_height, radius, std::max(tuning.height - tuning.step_height, 2 * radius)});
    if (!overlap || std::abs(overlap->contact.normal.y) > steepest) return std::nullopt;
    const vec3 normal = glm::normalize(overlap->contact.normal * flat);
    if (former == vec3(0)) return overlap->contact.on_face ? std::optional(normal) : std::nullopt;
    if (glm::dot(normal, former) < (overlap->contact.on_face ? 0.7f : 0.85f)) return std::nullopt;
    return overlap->contact.on_face ? normal : former;
}

vec3 tangent_nearest(const vec3& normal, const vec3& heading) {
    const vec3 tangent = glm::cross(up, normal);
    return glm::dot(tangent, heading) < 0 ? -tangent : tangent;
}

bool may_take_to(const vec3& wall, const Mover& mover, const MoveIntent& intent) {
    constexpr float least_slant = 0.3f;  // Any more squarely at the wall is a climb, or a bump.
    return glm::dot(intent.direction, intent.heading) > 0.3f && glm::dot(mover.velocity, wall) < 1 &&
           glm::dot(tangent_nearest(wall, intent.heading), intent.heading) > least_slant &&
           glm::dot(wall, vec3(mover.agility.last_wall)) < 0.8f;
}

// A rise goes on as in the air. A fall is caught, and then sinks slowly.
float climb_on_wall(float climb, int ticks, const MoveTuning& tuning) {
    constexpr float grip = 70;  // m/s².
    const float sinking = -tuning.wall_run_gravity * static_cast<float>(ticks) * tick_seconds;
    return climb > sinking ? std::max(climb - tuning.gravity * tick_seconds, sinking)
                           : std::min(climb + grip * tick_seconds, sinking);
}

}  // namespace

bool dash(Mover& mover, const MoveIntent& intent, const MoveTuning& tuning) {
    Agility& agility = mover.agility;
    agility.dash_wait = std::max(agility.dash_wait - 1, 0);
    const vec3 way = direction_or(intent.direction, intent.heading);
    if (!intent.dash || !tuning.dash || agility.dash_wait > 0 || agility.dash > 0 || way == vec3(0)) return false;
    agility.dash = std::max(ticks_in(tuning.dash_time), 1);
    agility.dash_wait = ticks_in(tuning.dash_cooldown);
    agility.speed_after_dash = std::max(glm::length(mover.velocity * flat), tuning.walk_speed);
    mover.velocity = way * std::max(tuning.dash_speed, glm::dot(mover.velocity, way)) + up * mover.velocity.y;
    return true;
}

void end_dash(Mover& mover) {
    if (mover.agility.dash == 0) return;
    if (--mover.agility.dash == 0)
        mover.velocity = clamp_length(mover.velocity * flat, std::exchange(mover.agility.speed_after_dash, 0.0f)) +
                         up * mover.velocity.y;
}

void run_on_wall(Mover& mover, const vec3& feet, const MoveIntent& intent, const MoveTuning& tuning,
                 Surroundings& surroundings) {
    Agility& agility = mover.agility;
    const vec3 former = std::exchange(agility.wall, dvec3(0));
    if (!tuning.wall_run || mover.grounded || intent.crouch || mover.velocity.y < -tuning.grab_speed) return;
    const std::optional<vec3> wall = wall_at(feet, former, tuning, surroundings);
    if (!wall || (former == vec3(0) && !may_take_to(*wall, mover, intent))) return;
    if (former == vec3(0)) agility.wall_ticks = 0;
    const vec3 tangent = tangent_nearest(*wall, former == vec3(0) ? intent.heading : mover.velocity);
    const float along = glm::dot(mover.velocity, tangent);
    const bool is_stopped = agility.wall_ticks > 10 && along < tuning.wall_run_speed / 4;
    if (++agility.wall_ticks > ticks_in(tuning.wall_run_time) || glm::dot(intent.direction, tangent) < 0.1f ||
        glm::dot(intent.direction, *wall) > 0.75f || is_stopped)
        return;
    const float speed = std::max(along, std::min(along + tuning.acceleration * tick_seconds, tuning.wall_run_speed));
    mover.velocity = tangent * speed + up * climb_on_wall(mover.velocity.y, agility.wall_ticks, tuning);
    agility.wall = agility.last_wall = *wall;
    agility.grace = tuning.grace_ticks + 1;
}

std::optional<vec3> mantle(Mover& mover, const vec3& feet, const MoveIntent& intent, const MoveTuning& tuning,
                           Walker& walker) {
    constexpr float clearance = 0.03f;  // m over the ledge.
    constexpr float onward = 3;         // m/s, over it.
    Agility& agility = mover.agility;
    const bool is_reaching = glm::dot(intent.direction, intent.heading) > 0.5f && mover.velocity.y > -tuning.grab_speed;
    if (agility.mantle_rise == 0 && tuning.mantle && !mover.grounded && !intent.crouch && is_reaching) {
        const float rise = walker.ledge_above(feet, glm::normalize(intent.direction), tuning.mantle_height).value_or(0);
        const float jump_left = std::max(mover.velocity.y, 0.0f) * mover.velocity.y / (2 * tuning.gravity);
        if (rise > jump_left)
            std::tie(agility.mantle_rise, agility.mantle_way) =
                std::pair(rise + clearance, glm::normalize(intent.direction));
    }
    if (agility.mantle_rise == 0) return std::nullopt;
    const float rise = std::min(agility.mantle_rise, tuning.mantle_speed * tick_seconds);
    agility.mantle_rise -= rise;
    const vec3 way =
        agility.mantle_rise > 0 ? agility.mantle_way : std::exchange(agility.mantle_way, dvec3(0)) * double{onward};
    return way + up * (rise / tick_seconds);
}

}  // namespace firsthand
