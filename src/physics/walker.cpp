#include "physics/walker.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr int most_slides = 6;
constexpr float height_tolerance = 0.002f;  // m. A riser of exactly step_height is a step, however it rounds.

vec3 level(const vec3& v) {
    return {v.x, 0, v.z};
}

// The surfaces that one move has run into.
class Obstacles {
public:
    void add(const vec3& normal) { normals_[count_++] = normal; }

    // The nearest vector to `v` that enters none of them: along one, along the crease of two, or nothing.
    [[nodiscard]] vec3 deflect(const vec3& v) const {
        if (allows(v)) return v;
        for (std::size_t i = count_; i-- > 0;) {
            const float into = glm::dot(v, normals_[i]);
            if (const vec3 along = v - normals_[i] * into; into < 0 && allows(along)) return along;
        }
        for (std::size_t i = count_; i-- > 0;) {
            for (std::size_t j = 0; j < i; ++j) {
                const vec3 crease = direction_or(glm::cross(normals_[i], normals_[j]), vec3(0));
                const vec3 along = crease * glm::dot(v, crease);
                if (crease != vec3(0) && allows(along)) return along;
            }
        }
        return vec3(0);
    }

private:
    [[nodiscard]] bool allows(const vec3& v) const {
        const float tolerance = -1e-5f * glm::length(v);
        return std::all_of(normals_.begin(), normals_.begin() + count_,
                           [&](const vec3& normal) { return glm::dot(v, normal) >= tolerance; });
    }

    std::array<vec3, most_slides> normals_;
    std::size_t count_ = 0;
};

bool is_spent(const vec3& move) {
    return length_squared(move) < 1e-12f;
}

}  // namespace

Walker::Walker(Surroundings& surroundings, const MoveTuning& tuning, float height)
    : surroundings_(surroundings), tuning_(tuning), height_(height), slope_(sin_cos(tuning.max_slope)) {}

Travel Walker::walk(const vec3& feet, float ground, const vec3& move, const vec3& velocity) {
    const float step = tuning_.step_height + height_tolerance;
    const float by_slope = glm::length(move) * static_cast<float>(slope_.sin / slope_.cos);
    Travel best = slide_level(feet, move, velocity);
    best.footing = settle(best.feet, step + by_slope, ground + step + by_slope);

    if (best.blocker) {
        // Something low needs only a small lift, which fits under a lintel where a full one does not.
        const Contact blocker = *best.blocker;
        const float highest = ground + step;
        const bool is_low = blocker.normal.y > 0.01f && blocker.point.y < highest;
        for (const float top : {is_low ? blocker.point.y + height_tolerance : feet.y, highest}) {
            if (top <= feet.y) continue;
            const Travel stepped = step_over(feet, top - feet.y, highest, move, velocity);
            if (!stepped.footing) continue;
            const vec3 reached = best.footing ? best.footing->feet : best.feet;
            if (glm::dot(stepped.footing->feet - reached, move) <= 0.01f * length_squared(move)) continue;
            best = stepped;
            if (!stepped.blocker) break;
        }
    }
    if (best.footing && best.footing->height < ground - step - by_slope) best.footing.reset();
    if (best.footing) best.feet = best.footing->feet;
    return best;
}

Travel Walker::fly(const vec3& feet, const vec3& move, const vec3& velocity) {
    Travel travel = slide_free(feet, move, velocity);
    if (!travel.footing && travel.blocker && move.y < 0 && travel.velocity.y > velocity.y) {
        travel.footing = wedged_at(travel.feet);
        travel.impact = -velocity.y;
    }
    if (travel.footing) travel.feet = travel.footing->feet;
    return travel.footing || !travel.blocker ? travel : clear_riser(feet, move, velocity).value_or(travel);
}

Travel Walker::drift(const vec3& feet, const vec3& move, const vec3& velocity) {
    const Travel flight = fly(feet, move, velocity);
    return flight.footing ? walk(flight.feet, flight.footing->height, level(flight.unspent), level(flight.velocity))
                          : flight;
}

// A riser that could be walked over does not stop a jump that is skimming the ground: the jump ends on top of it.
std::optional<Travel> Walker::clear_riser(const vec3& feet, const vec3& move, const vec3& velocity) {
    constexpr float running = 2;  // m/s. Any slower, and the jump began against it and means to go higher.
    if (glm::length(level(velocity)) < running) return std::nullopt;
    const auto below = surroundings_.surface_below(feet + up * tuning_.radius, tuning_.radius + tuning_.step_height);
    if (!below || !is_walkable(below->normal)) return std::nullopt;
    Travel travel = step_over(feet, tuning_.step_height, feet.y + tuning_.step_height, level(move), level(velocity));
    if (!travel.footing || travel.blocker || travel.footing->feet.y <= feet.y) return std::nullopt;
    travel.feet = travel.footing->feet;
    travel.stepped = travel.feet.y - feet.y;
    travel.impact = -velocity.y;
    return travel;
}

std::optional<Footing> Walker::settle(const vec3& feet, float depth, float highest) {
    const std::optional<SweepHit> hit = surroundings_.sweep(capsule(feet), -up * depth);
    if (!hit) return std::nullopt;
    const vec3 lowered = feet - up * (depth * hit->fraction);
    if (std::optional<Footing> footing = footing_at(lowered, hit->contact, highest)) return footing;
    const std::optional<Footing> wedged = wedged_at(lowered);
    return wedged && wedged->height <= highest ? wedged : std::nullopt;
}

vec3 Walker::pushed_clear(vec3 feet) {
    for (int push = 0; push < most_slides; ++push) {
        const std::optional<Overlap> overlap = surroundings_.overlap(capsule(feet));
        if (!overlap) break;
        feet += overlap->contact.normal * overlap->depth;
    }
    return feet;
}

std::optional<float> Walker::ledge_above(const vec3& feet, const vec3& toward, float highest) {
    constexpr float arm = 0.15f;  // m.
    const std::optional<SweepHit> wall = surroundings_.sweep(capsule(feet), toward * arm);
    if (!wall || is_walkable(wall->contact.normal) || glm::dot(wall->contact.normal, toward) > -0.5f)
        return std::nullopt;
    const std::optional<SweepHit> ceiling = surroundings_.sweep(capsule(feet), up * highest);
    const vec3 across = toward * (arm * wall->fraction + tuning_.radius * 1.2f);
    for (const float share : {1.0f, 0.66f, 0.33f}) {  // The lower ones find a window.
        const float lift = highest * share * (ceiling ? ceiling->fraction : 1);
        if (surroundings_.sweep(capsule(feet + up * lift), across)) continue;
        if (const std::optional<Footing> top = settle(feet + up * lift + across, lift, infinity))
            return top->feet.y - feet.y;
    }
    return std::nullopt;
}

bool Walker::fits(const vec3& feet) {
    const std::optional<Overlap> overlap = surroundings_.overlap(capsule(feet));
    return !overlap || overlap->depth < 2 * contact_slop;
}

// Slides as seen from above: walkable ground lifts the move without slowing it, and all else is a wall.
Travel Walker::slide_level(const vec3& feet, vec3 move, const vec3& velocity) {
    Travel travel{feet, velocity};
    Obstacles walls;
    vec3 gradient(0);  // How much the ground rises for a level move.
    for (int slide = 0; slide < most_slides && !is_spent(move); ++slide) {
        const vec3 sloped = move + up * glm::dot(gradient, move);
        const std::optional<SweepHit> hit = surroundings_.sweep(capsule(travel.feet), sloped);
        travel.feet += sloped * (hit ? hit->fraction : 1);
        if (!hit) break;
        move *= 1 - hit->fraction;
        const vec3& normal = hit->contact.normal;
        if (is_walkable(normal)) {
            gradient = level(normal) / -normal.y;
            continue;
        }
        if (!travel.blocker) travel.blocker = hit->contact;
        walls.add(direction_or(level(normal) + gradient * normal.y, -glm::normalize(sloped)));
        move = level(walls.deflect(move));
        travel.velocity = level(walls.deflect(travel.velocity));
    }
    return travel;
}

// Slides in all three dimensions, and stops at the first footing that it meets.
Travel Walker::slide_free(const vec3& feet, vec3 move, const vec3& velocity) {
    Travel travel{feet, velocity};
    Obstacles obstacles;
    for (int slide = 0; slide < most_slides && !is_spent(move); ++slide) {
        const std::optional<SweepHit> hit = surroundings_.sweep(capsule(travel.feet), move);
        travel.feet += move * (hit ? hit->fraction : 1);
        if (!hit) break;
        const bool falling = move.y <= 0;
        move *= 1 - hit->fraction;
        if (falling || is_walkable(hit->contact.normal))
            travel.footing = footing_at(travel.feet, hit->contact, travel.feet.y + tuning_.step_height);
        if (travel.footing) {
            travel.unspent = move;
            travel.impact = -travel.velocity.y;
            break;
        }
        if (!travel.blocker) travel.blocker = hit->contact;
        // A steep slope must not turn a run into a climb, so where it would lift the move it acts as a wall.
        const vec3& normal = hit->contact.normal;
        const bool lifts = move.y - normal.y * glm::dot(move, normal) > std::max(move.y, 0.0f) + 1e-6f;
        obstacles.add(lifts && !is_walkable(normal) ? direction_or(level(normal), normal) : normal);
        move = obstacles.deflect(move);
        travel.velocity = obstacles.deflect(travel.velocity);
    }
    return travel;
}

// Up, across and down again.
Travel Walker::step_over(const vec3& feet, float lift, float highest, const vec3& move, const vec3& velocity) {
    if (const std::optional<SweepHit> ceiling = surroundings_.sweep(capsule(feet), up * lift))
        lift *= ceiling->fraction;
    Travel travel = slide_level(feet + up * lift, move, velocity);
    travel.footing = settle(travel.feet, travel.feet.y - feet.y + tuning_.step_height / 2, highest);
    return travel;
}

std::optional<Footing> Walker::footing_at(const vec3& feet, const Contact& contact, float highest) const {
    if (contact.point.y > highest) return std::nullopt;
    if (is_walkable(contact.normal)) return Footing{feet, contact.point.y, contact.on_face ? contact.normal : up};
    if (is_step(feet, contact, highest)) return Footing{feet, contact.point.y, up};
    return std::nullopt;
}

// The capsule's round foot meets the edge of a step at a steep angle, just as it meets a steep slope or the lip of a
// cliff. It is a step if there is ground not far below, and a top to stand on just beyond.
bool Walker::is_step(const vec3& feet, const Contact& contact, float highest) const {
    if (contact.normal.y <= 0) return false;
    const vec3 inward = -glm::normalize(level(contact.normal));
    const auto ground_behind = [&](float back) {
        const vec3 from = vec3(feet.x, contact.point.y, feet.z) - inward * back;
        return surroundings_.surface_below(from, 2 * (tuning_.step_height + height_tolerance));
    };
    std::optional<Surroundings::Surface> below = ground_behind(0);
    if (below && !is_walkable(below->normal)) below = ground_behind(tuning_.radius);  // That was the step's own bevel.
    if (!below || !is_walkable(below->normal)) return false;

    constexpr float headroom = 0.6f;
    constexpr float dip = 0.04f;
    for (const float beyond : {0.02f, 0.1f, 0.25f}) {  // The far ones see past a rounded or sloping nose.
        const auto top = surroundings_.surface_below(contact.point + inward * beyond + up * headroom, headroom + dip);
        if (!top) return !contact.on_face && beyond < 0.05f;  // A rail too thin to have a top.
        if (is_walkable(top->normal))
            return top->height <= highest + beyond * glm::length(level(top->normal)) / top->normal.y;
    }
    return false;
}

// Between steep faces the capsule stands if pressing it down moves it no more than it would on a walkable slope.
std::optional<Footing> Walker::wedged_at(const vec3& feet) {
    constexpr float press = 0.02f;
    const Travel pressed = slide_free(feet, -up * press, vec3(0));
    if (pressed.footing) return pressed.footing;
    if (feet.y - pressed.feet.y > press * slope_.sin * slope_.sin) return std::nullopt;
    return Footing{pressed.feet, pressed.feet.y, up};
}

}  // namespace firsthand
