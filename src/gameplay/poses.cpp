#include "gameplay/poses.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/world.h"

namespace firsthand {
namespace {

const Pose& pose_or(const WeaponFile& file, std::string_view name, const Pose& otherwise) {
    const auto found = file.poses.find(name);
    return found != file.poses.end() ? found->second : otherwise;
}

double eased(double share) {
    return glm::smoothstep(0.0, 1.0, share);
}

// It breathes at rest, and swings with each stride.
Pose bobbed(Pose pose, const World& world, double stride, double amount) {
    constexpr double stride_length = 4.2;  // m.
    const Mover& mover = world.player.mover;
    const double pace = mover.grounded ? std::min(glm::length(mover.velocity) / 5.0, 1.5) : 0;
    const SinCos step = sin_cos(360 * stride / stride_length);
    const double breath = sin_cos(world.story.clock * 1.7).sin;
    const double lift = std::clamp(mover.velocity.y * -0.003, -0.02, 0.03);
    pose.offset +=
        dvec3(0.014 * step.sin * pace, 0.003 * breath + 0.018 * step.sin * step.cos * pace + lift, 0) * amount;
    pose.rotation += dvec3(0.5 * breath, 0, 1.2 * step.sin * pace) * amount;
    return pose;
}

// A forearm that turned with the blade would come from above or from the left.
void turn_arm(Entities& entities, const Arms& arms, const Pose& pose) {
    const EntityId arm = part_of(entities, arms.id, "arm");
    if (!arm) return;
    const dvec3 elbow =
        transform_point(inverse_affine(compose(pose.offset, pose.rotation, dvec3(pose.scale))), arms.file->elbow);
    auto& transform = entities.edit<Transform>(arm);
    transform.rotation = rotation_of(glm::mat4_cast(orientation(aim_along(elbow - transform.position))));
}

void hold(Entities& entities, const Arms& arms, const Pose& pose) {
    auto& transform = entities.edit<Transform>(arms.id);
    std::tie(transform.position, transform.rotation, transform.scale) =
        std::tuple(pose.offset, pose.rotation, dvec3(pose.scale));
    turn_arm(entities, arms, pose);
}

Pose previewed(const WeaponFile& file, const Armory::Preview& preview, const Pose& idle) {
    const Move* move = file.find(preview.move);
    return move != nullptr ? pose_during(file, *move, preview.ticks, idle, idle) : pose_or(file, preview.pose, idle);
}

}  // namespace

// A normalised sum, since slerp would bring the C library's sine into the state.
Pose mixed(const Pose& from, const Pose& to, double share) {
    if (share >= 1) return to;
    const auto turn_of = [](const Pose& pose) {
        return glm::quat_cast(dmat3(compose(dvec3(0), pose.rotation, dvec3(1))));
    };
    const dquat first = turn_of(from);
    const dquat last = turn_of(to);
    const dquat turn = glm::normalize(first * (1 - share) + last * (glm::dot(first, last) < 0 ? -share : share));
    return {glm::mix(from.offset, to.offset, share), rotation_of(glm::mat4_cast(turn)),
            glm::mix(from.scale, to.scale, share)};
}

Pose pose_during(const WeaponFile& file, const Move& move, double ticks, const Pose& from, const Pose& rest) {
    const Pose& start = pose_or(file, move.name + "_start", from);
    const Pose& swing = pose_or(file, move.name + "_swing", start);
    const double wound = move.end_of(MovePhase::startup);
    const double swung = move.end_of(MovePhase::active);
    if (ticks <= wound) return mixed(from, start, wound > 0 ? 1 - (1 - ticks / wound) * (1 - ticks / wound) : 1);
    if (ticks > swung) return mixed(swing, rest, eased((ticks - swung) / (move.end_of(MovePhase::recovery) - swung)));
    const double share = (ticks - wound) / (swung - wound);
    const Pose halfway = mixed(start, swing, 0.5);
    const Pose& mid = pose_or(file, move.name + "_mid", halfway);
    return share < 0.5 ? mixed(start, mid, 2 * share) : mixed(mid, swing, 2 * share - 1);
}

std::string_view resting_pose(const World& world, const Arms& arms) {
    const Mover& mover = world.player.mover;
    if (world.entities().find<Weapon>(arms.id)->staggered > 0 || world.player.dead() || world.story.carried.id)
        return "stagger";
    if (is_aiming(world, arms)) return "aim";
    if (mover.agility.dash > 0) return "dash";
    const bool is_running = std::hypot(mover.velocity.x, mover.velocity.z) > world.rules.tuning.move.walk_speed * 1.15f;
    return is_running ? "sprint" : "idle";
}

void hold_at_rest(World& world, const Arms& arms) {
    if (const auto idle = arms.file->poses.find("idle"); idle != arms.file->poses.end())
        hold(world.entities(), arms, idle->second);
}

void pose_in_hand(World& world, const Arms& arms) {
    constexpr double settling = 0.24;  // Of the way to its rest, each tick.
    const WeaponFile& file = *arms.file;
    const auto idle = file.poses.find("idle");
    if (idle == file.poses.end()) return;
    Weapon& weapon = world.entities().edit_quietly<Weapon>(arms.id);
    if (weapon.paused > 0 && weapon.struck["posed"] == static_cast<double>(arms.ticks)) return;
    if (weapon.paused > 0) weapon.struck.set("posed", static_cast<double>(arms.ticks));
    if (world.player.mover.grounded) weapon.stride += glm::length(world.player.mover.velocity) * tick_seconds;
    const std::string_view name = resting_pose(world, arms);
    const Pose rest =
        bobbed(pose_or(file, name, idle->second), world, weapon.stride, name == "aim" ? file.sway / 8 : file.sway);
    const Transform& local = *world.entities().find<Transform>(arms.id);
    const bool swings_on = arms.move != nullptr && weapon.struck["stopped"].is_nil();
    Pose pose = swings_on ? pose_during(file, *arms.move, arms.ticks + 1,
                                        {weapon.from_offset, weapon.from_rotation, weapon.from_scale}, rest)
                          : mixed({local.position, local.rotation, local.scale.x}, rest, settling);
    // A shot's poses are a kick from wherever the gun is held, so that they serve for aimed shots too.
    if (swings_on && arms.move->kind == MoveKind::shot) {
        const Pose kick = pose_during(file, *arms.move, arms.ticks + 1, idle->second, idle->second);
        pose = {rest.offset + kick.offset - idle->second.offset, rest.rotation + kick.rotation - idle->second.rotation,
                rest.scale};
    }
    if (const auto& preview = Armory::of(world).preview) pose = previewed(file, *preview, idle->second);
    hold(world.entities(), arms, pose);
}

}  // namespace firsthand
