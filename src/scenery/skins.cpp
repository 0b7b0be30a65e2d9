#include "scenery/skins.h"

#include <glm/matrix.hpp>

#include <bit>
#include <utility>

namespace firsthand {

void Skins::set(std::uint32_t skin, const Rig& rig, const Playback& playback) {
    if (skin >= skins_.size()) skins_.resize(skin + 1);
    skins_[skin] = {&rig, playback};
}

void Skins::begin_frame() {
    ++frame_;
    joints_.clear();
}

std::uint32_t Skins::first_joint(std::uint32_t skin) const {
    const Skin& own = skins_[skin];
    if (std::exchange(own.posed_in, frame_) == frame_) return own.first_joint;
    own.first_joint = static_cast<std::uint32_t>(joints_.size());
    pose_bones(*own.rig, own.playback, bones_);
    for (const Joint& joint : own.rig->joints)
        joints_.emplace_back(glm::transpose(bones_[joint.bone] * joint.from_mesh));
    return own.first_joint;
}

vec3 Skins::position_of(std::uint32_t skin, const Mesh& mesh, std::uint32_t vertex) const {
    const std::uint32_t first = first_joint(skin);
    const auto& [joints, weights] = mesh.influences[vertex];
    vec3 sum(0);
    for (int i = 0; i < 4; ++i)
        sum += vec4(mesh.positions[vertex], 1) * joints_[first + joints[i]] * static_cast<float>(weights[i]);
    return sum / float{UINT16_MAX};
}

// llvmpipe compiles a shader again when a texture's height becomes a power of two or stops being one, so it always is.
std::span<const JointRows> Skins::finish_frame() {
    joints_.resize(std::bit_ceil((joints_.size() + joints_a_row - 1) / joints_a_row) * joints_a_row);
    return joints_;
}

}  // namespace firsthand
