#include "physics/crossing.h"

#include <algorithm>

#include "physics/shove.h"

namespace firsthand {
namespace {

constexpr double floor_like = 0.7;  // The least upward part of the normal of a portal that is fallen into.

Mover centred_on(Mover mover, const dvec3& middle, const MoveTuning& tuning) {
    mover.position += middle - middle_of(mover, tuning);
    return mover;
}

bool is_clear(const Space& space, const dvec3& from, const dvec3& to) {
    return from == to || !space.cast({from, glm::normalize(to - from), static_cast<float>(glm::distance(from, to))});
}

// High enough for the feet to clear the rim, for long enough to step aside.
double least_speed_from_floor(const MoveTuning& tuning) {
    constexpr double clearance = 0.51;  // m.
    return std::sqrt(2 * tuning.gravity * (tuning.height / 2 + clearance));
}

}  // namespace

dvec3 velocity_beyond(const dmat4& link, const dvec3& velocity, double gravity, double seconds) {
    const dvec3 gained(0, -gravity * seconds, 0);
    return dmat3(link) * (velocity - gained) + gained;
}

Mover cross(const Mover& mover, const Opening& entry, double share, const MoveTuning& tuning, const Space& space) {
    const Opening& exit = space.openings()[entry.exit];
    const dvec3 middle = transform_point(entry.link, middle_of(mover, tuning));
    Mover out = centred_on(mover, middle, tuning);
    const double seconds = mover.grounded ? 0 : (1 - share) * tick_seconds;
    dvec3 velocity = velocity_beyond(entry.link, mover.velocity, tuning.gravity, seconds);
    out.grounded = mover.grounded && entry.link[1].y > 1 - 1e-9;
    if (out.grounded) velocity.y = 0;
    if (!out.grounded) out.foothold = 0;
    if (exit.normal().y > floor_like)
        velocity += exit.normal() * std::max(least_speed_from_floor(tuning) - glm::dot(velocity, exit.normal()), 0.0);
    out.velocity = vec3(velocity) + 0.0f;

    // Near a rim, a fast move may have passed something at the exit that the entry's side could not feel.
    const dvec3 on_plane = middle - exit.normal() * exit.height_of(middle);
    const dvec3 threshold =
        glm::mix(exit.center(), on_plane, std::min(0.99 / exit.extent_of(on_plane), 1.0)) + exit.normal() * 1e-4;
    if (!is_clear(space, threshold, middle)) out = centred_on(out, threshold, tuning);
    return make_room(out, exit, tuning, space);
}

Mover make_room(const Mover& mover, const Opening& opening, const MoveTuning& tuning, const Space& space) {
    constexpr double stride = 0.04;      // m between the places that are tried.
    const Sight level{.bodies = false};  // A body in the way is pushed out of, as it is anywhere else.
    if (has_room(mover, level, tuning, space)) return mover;
    const dvec3 start = middle_of(mover, tuning);
    const dvec3 inward = opening.center() + opening.normal() * opening.height_of(start) - start;
    const double farthest_in = std::min<double>(glm::length(inward), tuning.height);
    Mover tried = mover;
    std::tie(tried.grounded, tried.foothold) = std::pair(false, 0.0f);
    for (const bool crouched : {mover.crouched, true}) {
        tried.crouched = crouched;
        for (int out = 0; out * stride <= tuning.height; ++out) {
            for (int in = 0; in * stride < farthest_in + stride; ++in) {
                const dvec3 middle = start + opening.normal() * (out * stride) + clamp_length(inward, in * stride);
                tried = centred_on(tried, middle, tuning);
                const dvec3 clear_of_skin = start + opening.normal() * std::min(out * stride, portal_skin * 1.5);
                if (has_room(tried, level, tuning, space) && is_clear(space, clear_of_skin, middle)) return tried;
            }
        }
    }
    return mover;
}

vec3 funnel(const Mover& mover, const dvec3& gaze, float most, const MoveTuning& tuning, const Space& space) {
    constexpr double widest_miss = 1.2;  // m outside the rim.
    constexpr double looked_at = 0.75;   // The cosine of the angle from the gaze.
    constexpr double well_inside = 0.3;  // Of the way to the rim.
    if (mover.grounded || mover.velocity.y >= 0) return vec3(0);
    for (const Opening& opening : space.openings()) {
        const dvec3 middle = middle_of(mover, tuning);
        const dvec3 toward = opening.center() - middle;
        const double drop = mover.position.y - opening.center().y;
        if (opening.normal().y < floor_like || drop <= 0 || glm::dot(glm::normalize(toward), gaze) < looked_at)
            continue;
        const double sink = -mover.velocity.y;
        const double seconds = (std::sqrt(sink * sink + 2 * tuning.gravity * drop) - sink) / tuning.gravity;
        const dvec3 miss = (dvec3(mover.velocity) * seconds - toward) * dvec3(1, 0, 1);
        const double extent = opening.extent_of(opening.center() + miss);
        if (extent <= well_inside || glm::length(miss) * (1 - 1 / extent) > widest_miss) continue;
        if (is_clear(space, middle, opening.center() + opening.normal() * (2 * portal_skin)))
            return clamp_length(vec3(miss * (well_inside / extent - 1) / seconds), most);
    }
    return vec3(0);
}

}  // namespace firsthand
