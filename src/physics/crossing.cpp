#include "physics/crossing.h"

#include <algorithm>

#include "physics/shove.h"

namespace firsthand {
namespace {

constexpr double floor_like = 0.7;  // The least upward part of the normal of a portal that is fallen into.

constexpr Sight level_only{.bodies = false};  // A body in the way gives way, as it does anywhere else.

Mover centred_on(Mover mover, const dvec3& middle, const MoveTuning& tuning) {
    mover.position += middle - middle_of(mover, tuning);
    return mover;
}

bool is_clear(const Space& space, const dvec3& from, const dvec3& to) {
    return from == to ||
           !space.cast({from, glm::normalize(to - from), static_cast<float>(glm::distance(from, to))}, level_only);
}

// The mover in the air, if it has room at the end of the move and its middle passes through nothing on the way.
std::optional<Mover> moved_clear(const Mover& mover, const Opening& opening, const dvec3& move, bool crouched,
                                 const MoveTuning& tuning, const Space& space) {
    const dvec3 start = middle_of(mover, tuning);
    const Mover moved =
        centred_on({.velocity = mover.velocity, .crouched = crouched, .agility = mover.agility}, start + move, tuning);
    if (first_entry(space.openings(), start, move) || !has_room(moved, level_only, tuning, space)) return std::nullopt;
    const double in_skin = std::max(portal_skin * 1.5 - opening.height_of(start), 0.0);
    return is_clear(space, start + opening.normal() * in_skin, start + move) ? std::optional(moved) : std::nullopt;
}

// Out of a floor, it goes high enough for the feet to clear the rim, and for long enough to step aside.
vec3 leaving(const Opening& opening, const dvec3& velocity, const MoveTuning& tuning) {
    constexpr double clearance = 0.51;  // m.
    const double least =
        opening.normal().y > floor_like ? std::sqrt(2 * tuning.gravity * (tuning.height / 2 + clearance)) : -infinity;
    return vec3(velocity + opening.normal() * std::max(least - glm::dot(velocity, opening.normal()), 0.0)) + 0.0f;
}

}  // namespace

dvec3 velocity_beyond(const dmat4& link, const dvec3& velocity, double gravity, double seconds) {
    const dvec3 gained(0, -gravity * seconds, 0);
    return dmat3(link) * (velocity - gained) + gained;
}

std::optional<Mover> cross(const Mover& mover, const Opening& entry, double share, const MoveTuning& tuning,
                           const Space& space) {
    const Opening& exit = space.openings()[entry.exit];
    const dvec3 middle = transform_point(entry.link, middle_of(mover, tuning));
    Mover out = centred_on(mover, middle, tuning);
    const double seconds = mover.grounded ? 0 : (1 - share) * tick_seconds;
    dvec3 velocity = velocity_beyond(entry.link, mover.velocity, tuning.gravity, seconds);
    out.grounded = mover.grounded && entry.link[1].y > 1 - 1e-9;
    if (out.grounded) velocity.y = 0;
    if (!out.grounded) out.foothold = 0;
    for (dvec3* way : {&out.agility.wall, &out.agility.last_wall, &out.agility.mantle_way})
        *way = entry.link[1].y > 1 - 1e-9 ? dmat3(entry.link) * *way : dvec3(0);
    out.velocity = leaving(exit, velocity, tuning);

    // Near a rim, a fast move may have passed something at the exit that the entry's side could not feel.
    const dvec3 on_plane = middle - exit.normal() * exit.height_of(middle);
    const dvec3 threshold =
        glm::mix(exit.center(), on_plane, std::min(0.99 / exit.extent_of(on_plane), 1.0)) + exit.normal() * 1e-4;
    if (!is_clear(space, threshold, middle)) out = centred_on(out, threshold, tuning);
    return make_room(out, exit, tuning, space);
}

Mover turned_back(Mover mover, const Opening& entry, const MoveTuning& tuning) {
    const double inward = std::min(glm::dot(dvec3(mover.velocity), entry.normal()), 0.0);
    mover.velocity = leaving(entry, dvec3(mover.velocity) - entry.normal() * inward, tuning);
    mover.grounded = mover.grounded && mover.velocity.y == 0;
    return mover;
}

std::optional<Mover> make_room(const Mover& mover, const Opening& opening, const MoveTuning& tuning,
                               const Space& space) {
    constexpr double stride = 0.04;  // m between the places that are tried.
    if (has_room(mover, level_only, tuning, space)) return mover;
    const dvec3 start = middle_of(mover, tuning);
    const dvec3 inward =
        clamp_length(opening.center() + opening.normal() * opening.height_of(start) - start, tuning.height);
    for (const bool crouched : {mover.crouched, true}) {
        for (int out = 0; out * stride <= tuning.height; ++out) {
            for (int in = 0; in * stride < glm::length(inward) + stride; ++in) {
                const dvec3 move = opening.normal() * (out * stride) + clamp_length(inward, in * stride);
                if (auto moved = moved_clear(mover, opening, move, crouched, tuning, space)) return moved;
            }
        }
    }
    return std::nullopt;
}

std::optional<Mover> escape(const Mover& mover, const Opening& opening, const MoveTuning& tuning, const Space& space) {
    constexpr double stride = 0.2;
    constexpr int directions = 12;
    if (std::optional<Mover> near = make_room(mover, opening, tuning, space)) return near;
    for (int aside = 1; aside * stride < 2 * tuning.height; ++aside) {
        for (int out = 0; out * stride <= tuning.height; ++out) {
            for (int turn = 0; turn < directions; ++turn) {
                const auto [sin, cos] = sin_cos(360.0 * turn / directions);
                const dvec3 move = dmat3(opening.frame) * dvec3(cos * aside, sin * aside, out) * stride;
                if (auto moved = moved_clear(mover, opening, move, true, tuning, space)) return moved;
            }
        }
    }
    return std::nullopt;
}

dvec3 clear_of_rims(const Mover& mover, const MoveTuning& tuning, const Space& space) {
    constexpr float fast = 8;  // m/s. A jump lands more slowly.
    if (mover.velocity.y > -fast) return mover.position;
    const dvec3 next = mover.position + dvec3(mover.velocity * tick_seconds);
    for (const Opening& opening : space.openings()) {
        if (opening.normal().y < floor_like || opening.height_of(next) > tuning.radius ||
            opening.height_of(middle_of(mover, tuning)) < 0 || opening.extent_of(next) > 1)
            continue;
        dvec2 place(opening.to_local(next));
        for (int side = 0; side < opening.side_count(); ++side) {
            const dvec2 outward = opening.side(side) / opening.half;
            const double overhang = (glm::dot(outward, place) - 1) / glm::length(outward) + tuning.radius + 0.01;
            place -= glm::normalize(outward) * std::max(overhang, 0.0);
        }
        const dvec3 nudge = dmat3(opening.frame) * dvec3(place - dvec2(opening.to_local(next)), 0);
        return slid_toward(mover, mover.position + nudge, {}, tuning, space);
    }
    return mover.position;
}

vec3 funnel(const Mover& mover, const dvec3& gaze, float most, const MoveTuning& tuning, const Space& space) {
    constexpr double widest_miss = 1.2;  // m outside the rim.
    constexpr double widening = 0.3;     // m more for each metre still to fall.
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
        if (extent <= well_inside || glm::length(miss) * (1 - 1 / extent) > widest_miss + widening * drop) continue;
        if (is_clear(space, middle, opening.center() + opening.normal() * (2 * portal_skin)))
            return clamp_length(vec3(miss * (well_inside / extent - 1) / seconds), most);
    }
    return vec3(0);
}

}  // namespace firsthand
