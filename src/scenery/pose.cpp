#include "scenery/pose.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace firsthand {
namespace {

// What is left of a basis without its scale, shear and mirroring.
dmat3 rotation_of(const dmat3& basis) {
    const dvec3 x = direction_or(basis[0], dvec3(1, 0, 0));
    const dvec3 spare = direction_or(glm::cross(x, dvec3(0, 1, 0)), dvec3(0, 0, 1));
    const dvec3 z = direction_or(glm::cross(x, basis[1]), spare);
    return {x, glm::cross(z, x), z};
}

}  // namespace

dmat4 blend_poses(const dmat4& from, const dmat4& to, double share) {
    if (share >= 1 || length_squared(to[3] - from[3]) > longest_stride * longest_stride) return to;
    dmat4 pose = to;
    if (dmat3(from) != dmat3(to)) {
        const dmat3 first = rotation_of(dmat3(from));
        const dmat3 last = rotation_of(dmat3(to));
        const dmat3 stretch =
            glm::transpose(first) * dmat3(from) * (1 - share) + glm::transpose(last) * dmat3(to) * share;
        pose = dmat4(glm::mat3_cast(glm::slerp(glm::quat_cast(first), glm::quat_cast(last), share)) * stretch);
    }
    pose[3] = from[3] + (to[3] - from[3]) * share;
    return pose;
}

dmat4 Poser::pose(EntityId id) const {
    const Entities& entities = level_.entities;
    if (!eye_ || !is_held(id))
        return blend_poses(entities.earlier_transform(id), entities.world_transform(id), between_);
    // Only its motion in the hand is between ticks. Local transforms give the same pose for as long as it has none.
    dmat4 earlier(1);
    dmat4 now(1);
    for (; id != eye_entity; id = entities.parent(id)) {
        const auto* local = entities.find<Transform>(id);
        if (local == nullptr) continue;
        const Entities::Move* move = entities.move_of(id);
        const dmat4 step = dmat4(entities.socket_of(id)) * compose(local->position, local->rotation, local->scale);
        earlier =
            (move != nullptr ? dmat4(move->socket) * compose(move->position, move->rotation, local->scale) : step) *
            earlier;
        now = step * now;
    }
    return *eye_ * blend_poses(earlier, now, between_);
}

bool Poser::is_under_way(EntityId id) const {
    const auto* animation = level_.entities.find<Animation>(id);
    return level_.entities.move_of(id) != nullptr || (animation != nullptr && animation->is_moving()) || is_held(id);
}

}  // namespace firsthand
