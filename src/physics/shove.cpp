#include "physics/shove.h"

#include "physics/walker.h"

namespace firsthand {
namespace {

Capsule capsule_of(const Mover& mover, const MoveTuning& tuning) {
    return {vec3(0), tuning.radius, body_height(tuning, mover.crouched)};
}

}  // namespace

std::optional<Contact> feel(const Mover& mover, const vec3& move, const Sight& sight, const MoveTuning& tuning,
                            const Space& space) {
    const Capsule capsule = capsule_of(mover, tuning);
    const std::optional<SweepHit> hit =
        Surroundings(space, mover.position, capsule.height, capsule.bounds().grown(glm::length(move)), sight)
            .sweep(capsule, move);
    return hit ? std::optional(hit->contact) : std::nullopt;
}

bool stands_on(const Mover& mover, const dvec3& carried, EntityId solid, const MoveTuning& tuning, const Space& space) {
    Mover moved = mover;
    moved.position = carried;
    const std::optional<Contact> below =
        mover.grounded ? feel(moved, -up * 0.02f, {.only = solid}, tuning, space) : std::nullopt;
    return below && below->normal.y > 0.2f;
}

dvec3 pushed_by(const Mover& mover, const dvec3& carried, EntityId solid, const MoveTuning& tuning,
                const Space& space) {
    Mover moved = mover;
    moved.position = carried;
    return slid_toward(moved, mover.position, {.only = solid}, tuning, space);
}

dvec3 slid_toward(const Mover& mover, const dvec3& target, const Sight& sight, const MoveTuning& tuning,
                  const Space& space) {
    const Capsule capsule = capsule_of(mover, tuning);
    const vec3 move = target - mover.position;
    Surroundings surroundings(space, mover.position, capsule.height, capsule.bounds().grown(glm::length(move)), sight);
    if (move == vec3(0) || !surroundings.sweep(capsule, move)) return target;
    return mover.position + dvec3(Walker(surroundings, tuning, capsule.height).drift(vec3(0), move, vec3(0)).feet);
}

float overlap_depth(const Mover& mover, const Sight& sight, const MoveTuning& tuning, const Space& space) {
    const Capsule capsule = capsule_of(mover, tuning);
    Surroundings surroundings(space, mover.position, capsule.height, capsule.bounds(), sight);
    const std::optional<Overlap> overlap = surroundings.overlap(capsule);
    return overlap ? overlap->depth : 0;
}

bool has_room(const Mover& mover, const Sight& sight, const MoveTuning& tuning, const Space& space) {
    return overlap_depth(mover, sight, tuning, space) < 0.005f;
}

}  // namespace firsthand
