#include "gameplay/eye.h"

#include <glm/gtc/quaternion.hpp>

#include "gameplay/lives.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

constexpr dquat upright{1, 0, 0, 0};

dquat as_tilt(const dquat& turn) {
    return tilt_about(dvec3(turn.x, turn.y, turn.z) * ((turn.w < 0 ? -1 : 1) / glm::length(turn)));
}

// Straight up or down, a forward vector has no heading, and the top of the view has.
Aim nearest_aim(const dquat& facing) {
    const dvec3 forward = facing * dvec3(0, 0, -1);
    const Aim along = aim_along(forward);
    const double yaw = aim_along(facing * dvec3(0, forward.y > 0 ? -1 : 1, 0)).yaw;
    return turned(std::abs(forward.y) > 0.9999 ? Aim{yaw, along.pitch} : along, {});
}

}  // namespace

dquat facing_of(const Player& player) {
    return orientation(player.aim) * player.tilt;
}

void carry_view(Player& player, const dvec3& former_eye, const dmat4& link) {
    const dquat facing = glm::quat_cast(dmat3(link)) * facing_of(player);
    if (link[1].y > 1 - 1e-12) {
        player.aim = turned(player.aim, {aim_along(-dvec3(link[2])).yaw, 0});
    } else {
        player.aim = nearest_aim(facing);
        player.tilt = as_tilt(glm::conjugate(orientation(player.aim)) * facing);
    }
    player.lean += transform_point(link, former_eye) - player.eye();
    if (length_squared(player.lean) < 1e-12) player.lean = dvec3(0);
}

void right_view(Player& player) {
    constexpr double share = 0.09;        // Of what is left, each tick.
    constexpr double least_step = 0.004;  // In m, and in the sine of half the angle. It is what makes the easing end.
    if (player.tilt != upright) {
        const double step = share + least_step / glm::length(dvec3(player.tilt.x, player.tilt.y, player.tilt.z));
        player.tilt = step < 1 ? as_tilt(player.tilt * (1 - step) + upright * step) : upright;
    }
    const double kept = 1 - 1.5 * share - least_step / glm::length(player.lean);
    player.lean = kept > 0 ? player.lean * kept : dvec3(0);
}

void keep_eye_clear(Player& player, const MoveTuning& tuning, const Space& space) {
    constexpr float clearance = 0.12f;  // m. Any nearer a solid, and the near plane would cut it.
    if (player.lean == dvec3(0)) return;
    const dvec3 middle = middle_of(player.mover, tuning);
    const dvec3 neck = player.eye() - middle;
    const Ray ray{middle, direction_or(neck, dvec3(up)), static_cast<float>(glm::length(neck)) + clearance};
    if (const auto hit = space.cast(ray, {.bodies = false}))
        player.lean += dvec3(ray.direction * std::max(hit->distance - clearance, 0.0f)) - neck;
}

Passage passage_to(const dvec3& point, const Player& player, const MoveTuning& tuning, const Space& space) {
    const dvec3 middle = middle_of(player.mover, tuning);
    return follow(space.openings(), middle, point - middle);
}

void place_player_entities(World& world) {
    const auto place = [&](EntityId id, const dvec3& position, const dvec3& rotation) {
        const auto* now = world.entities().find<Transform>(id);
        if (now->position == position && now->rotation == rotation) return;
        auto& transform = world.entities().edit<Transform>(id);
        std::tie(transform.position, transform.rotation) = std::tie(position, rotation);
    };
    const Player& player = world.player;
    place(player_entity, player.mover.position, {0, player.aim.yaw, 0});
    const Passage passage = passage_to(player.eye(), player, world.rules.tuning.move, world.space());
    if (passage.hops == 0 && player.tilt == upright && player.lean == dvec3(0))
        return place(eye_entity, {0, player.eye_height, 0}, {player.aim.pitch, 0, 0});
    dmat4 pose = glm::mat4_cast(facing_of(player));
    pose[3] = dvec4(player.eye(), 1);
    place_in_world(world, eye_entity, passage.transform * pose);
}

}  // namespace firsthand
