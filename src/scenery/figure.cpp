#include "scenery/figure.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace firsthand {
namespace {

// The prefab is made for these, in m, and is scaled to the player's own height.
constexpr double eye_height = 1.65;
constexpr double hips_to_eye = 0.7;

// What a frame asks of the joints, in the frame of the feet.
struct Gait {
    dvec3 hips{0};    // From where they rest.
    double lean = 0;  // Degrees forward.
    double pitch = 0;
    dvec3 stride{0};  // Of the left foot, from where it rests. The right foot has the opposite.
    dvec2 lifts{0};   // Of the left foot and the right.
    std::optional<dvec3> grip;
};

Gait gait_of(const Bearing& bearing, const dvec3& velocity, double scale, double seconds) {
    constexpr double cycles_a_second = 1.7;
    const double drop = std::clamp(eye_height - bearing.eye_height / scale, 0.0, 0.75);
    const dvec3 pace = clamp_length(velocity * dvec3(1, 0, 1) / 5.0, 1.1);
    const double flight = glm::smoothstep(0.5, 3.0, std::abs(velocity.y));
    const double effort = glm::length(pace) * (1 - flight);
    const auto [sin, cos] = sin_cos(glm::fract(seconds * cycles_a_second) * 360);
    Gait gait{.lean = drop * 45 - pace.z * 7, .pitch = bearing.pitch};
    const SinCos lean = sin_cos(gait.lean);
    gait.hips = {0, hips_to_eye * (1 - lean.cos) - drop - 0.07 * effort * sin * sin, hips_to_eye * lean.sin * 0.7};
    gait.stride = pace * (0.36 * sin * (1 - flight)) + dvec3(0, 0, -0.12 * flight);
    gait.lifts = glm::max(dvec2(cos, -cos), 0.0) * (0.2 * effort) + dvec2(0.2, 0.1) * flight * (1 - drop / 0.75);
    return gait;
}

// Below and behind the origin of the first thing that shows in the player's hand, in the eye's frame.
std::optional<dvec3> grip_of(const Entities& entities) {
    for (const EntityId held : entities.children(eye_entity)) {
        if (entities.enabled(held) && entities.find<Surface>(held) != nullptr &&
            entities.find<Transform>(held) != nullptr)
            return entities.find<Transform>(held)->position + dvec3(0, -0.09, 0.08);
    }
    return std::nullopt;
}

// For a part that hangs along its own -Y.
dmat4 bone_between(const dvec3& from, const dvec3& to, const dvec3& hinge) {
    const dvec3 y = direction_or(from - to, dvec3(up));
    return {dvec4(hinge, 0), dvec4(y, 0), dvec4(glm::cross(hinge, y), 0), dvec4(from, 1)};
}

class Skeleton {
public:
    Skeleton(const Entities& prefab, const Gait& gait) : prefab_(prefab), gait_(gait) {
        place(first_entity, local_of(first_entity));
    }

    [[nodiscard]] const dmat4& pose_of(EntityId id) const { return poses_.at(id.serial); }

private:
    [[nodiscard]] dmat4 local_of(EntityId id, const dvec3& shift = dvec3(0), double nod = 0) const {
        const auto* transform = prefab_.find<Transform>(id);
        if (transform == nullptr) return dmat4(1);
        return compose(transform->position + shift, transform->rotation + dvec3(nod, 0, 0), transform->scale);
    }

    void place(EntityId id, const dmat4& pose) {
        if (!poses_.try_emplace(id.serial, pose).second) return;
        for (const EntityId child : prefab_.children(id)) place_child(child, pose);
    }

    void place_child(EntityId id, const dmat4& parent) {
        const auto* origin = prefab_.find<Origin>(id);
        const std::string_view name = origin != nullptr ? std::string_view(origin->part) : "";
        const double nod = name == "torso" ? -gait_.lean : (name == "head" ? gait_.lean + gait_.pitch * 0.6 : 0);
        const dmat4 pose = parent * local_of(id, name == "hips" ? gait_.hips : dvec3(0), nod);
        const bool is_limb = name == "left_leg" || name == "right_leg" || name == "left_arm" || name == "right_arm";
        if (is_limb && !prefab_.children(id).empty() && !prefab_.children(prefab_.children(id)[0]).empty())
            bend_limb(id, pose[3], name.starts_with("left"), name.ends_with("leg"));
        place(id, pose);
    }

    // A limb is three parts, each the first child of the last. Its end goes where the gait wants it.
    void bend_limb(EntityId upper, const dvec3& root, bool is_left, bool is_leg) {
        const EntityId lower = prefab_.children(upper)[0];
        const EntityId end = prefab_.children(lower)[0];
        const dvec2 lengths(glm::length(dvec3(local_of(lower)[3])), glm::length(dvec3(local_of(end)[3])));
        const double side = is_left ? -1 : 1;
        const double reach = lengths.x + lengths.y;
        dvec3 goal = root + dvec3(side * 0.04, -0.94 * reach, -0.05) + gait_.stride * (side * 0.6);
        if (!is_left && gait_.grip) goal = *gait_.grip;
        if (is_leg)
            goal = dvec3(prefab_.world_transform(end)[3]) - gait_.stride * side +
                   dvec3(0, gait_.lifts[is_left ? 0 : 1], 0);

        const dvec3 along = direction_or(goal - root, dvec3(-up));
        const double span = std::max(std::min(glm::distance(goal, root), reach), 1e-3);
        const double to_joint = (lengths.x * lengths.x - lengths.y * lengths.y + span * span) / (2 * span);
        const dvec3 toward = is_leg ? dvec3(side * 0.15, 0, -1) : dvec3(side * 0.3, -0.8, 1);
        const dvec3 hinge = direction_or(glm::cross(along, toward), dvec3(1, 0, 0));
        const dvec3 joint =
            root + along * to_joint +
            glm::cross(hinge, along) * std::sqrt(std::max(lengths.x * lengths.x - to_joint * to_joint, 0.0));
        const dvec3 tip = root + along * span;
        const dvec3 axis = is_leg ? hinge : -hinge;
        place(end, is_leg ? compose(tip, dvec3(0), dvec3(1)) : bone_between(tip, tip + tip - joint, axis));
        place(lower, bone_between(joint, tip, axis));
        place(upper, bone_between(root, joint, axis));
    }

    const Entities& prefab_;
    const Gait& gait_;
    std::map<std::uint32_t, dmat4> poses_;  // By serial. The first that a part is given stands.
};

}  // namespace

Posture posture_of(const Poser& poser, const Bearing& bearing, const dvec3& camera, std::span<const Opening> openings) {
    Posture posture{poser.pose(player_entity), camera};
    const dvec3 head = transform_point(posture.feet, {0, bearing.eye_height, 0});
    for (const Opening& opening : openings) {
        const dvec3 beyond = transform_point(opening.link, camera);
        if (glm::distance(beyond, head) < std::min(glm::distance(posture.eye, head), bearing.height))
            posture.eye = beyond;
    }
    const dvec3 pivot(0, std::min(bearing.height / 2, bearing.eye_height - 0.3), 0);
    const dvec3 neck = transform_point(inverse_affine(posture.feet), posture.eye) - pivot;
    const dvec3 axis = glm::cross(dvec3(up), neck);
    const double angle = std::atan2(glm::length(axis), neck.y);
    const dmat3 turn = glm::mat3_cast(glm::angleAxis(angle, direction_or(axis, dvec3(1, 0, 0))));
    dmat4 lean(turn);
    lean[3] = dvec4(pivot - turn * pivot, 1);
    posture.feet = posture.feet * lean;
    return posture;
}

void Figure::load(const Level& level, Keeper& keeper) {
    parts_.clear();
    const auto found = level.prefabs.find(player_body_prefab);
    prefab_ = found != level.prefabs.end() ? &found->second : nullptr;
    if (prefab_ == nullptr) return;
    for (const auto& row : prefab_->all<Surface>()) {
        if (!row.value.visible || !prefab_->enabled(row.id) || !prefab_->descends_from(row.id, first_entity)) continue;
        keeper.make_items(*prefab_, row.id, [&](const Item& item, const Material&, const dmat4& local) {
            parts_.push_back({row.id, item, local});
        });
    }
}

void Figure::pose(const Level& level, const dmat4& feet, const Bearing& bearing, double seconds, bool holds,
                  std::vector<Guest>& guests) const {
    if (parts_.empty()) return;
    const double scale = std::max(bearing.standing_eye_height, 0.01) / eye_height;
    Gait gait = gait_of(bearing, dvec3(bearing.velocity) * dmat3(feet) / scale, scale, seconds);
    if (const std::optional<dvec3> grip = holds ? grip_of(level.entities) : std::nullopt)
        gait.grip =
            transform_point(compose({0, bearing.eye_height, 0}, {bearing.pitch, 0, 0}, dvec3(1)), *grip) / scale;
    const Skeleton skeleton(*prefab_, gait);
    const dmat4 frame = feet * compose(dvec3(0), dvec3(0), dvec3(scale));
    for (const auto& [id, item, local] : parts_)
        guests.emplace_back(Guest{item}).item.place(frame * skeleton.pose_of(id) * local);
}

}  // namespace firsthand
