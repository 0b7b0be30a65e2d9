#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/bounds.h"
#include "core/ids.h"

// A model's nodes and the clips that move them. Posing uses only arithmetic and square roots, so it is the same on
// every CPU and may feed the state hash.
namespace firsthand {

// A node's place in its parent's frame.
struct Stance {
    vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    vec3 scale{1};
};

// Any node of the model's file.
struct Bone {
    std::string name;
    std::uint32_t parent = no_index;  // It comes earlier in the list.
    Stance rest;
    vec3 metre{1};  // In its own units, along each of its axes, at rest.
};

// The keys of one part of one bone's stance.
struct Track {
    enum class Part : std::uint8_t { position, rotation, scale };
    enum class Curve : std::uint8_t { step, linear, cubic };

    std::uint32_t bone = 0;
    Part part = Part::position;
    Curve curve = Curve::linear;
    std::vector<float> times;  // Seconds, in order. There is at least one.
    std::vector<vec4> values;  // A cubic key has three: the slope into it, its value, and the slope out.
};

struct BoneClip {
    std::string name;
    float length = 0;           // Seconds.
    std::vector<Track> tracks;  // By bone.
    Bounds bounds;              // Around the rig's mesh, all the way through.
};

// What a vertex can be tied to.
struct Joint {
    std::uint32_t bone = 0;
    mat4 from_mesh{1};  // Into the bone's frame.
};

struct Influence {
    glm::vec<4, std::uint16_t> joints{0};
    glm::vec<4, std::uint16_t> weights{0};  // They add up to 65535.
};

// It is empty unless the model has clips.
struct Rig {
    std::vector<Bone> bones;
    std::vector<BoneClip> clips;
    std::vector<Joint> joints;
    std::uint32_t mesh = no_index;  // All that any clip moves, skinned or rigid. It is drawn while one plays.
    Bounds bounds;                  // Around that, in any blend of clips.
};

// A blend of up to three clips, each at a time of its own.
struct Playback {
    struct Layer {
        std::uint32_t clip = no_index;  // With none, the bones are at rest.
        float time = 0;
        float weight = 0;

        bool operator==(const Layer&) const = default;
    };

    std::array<Layer, 3> layers;  // The first takes whatever weight the others leave.

    bool operator==(const Playback&) const = default;
};

// Both give no_index if there is none of that name.
[[nodiscard]] std::uint32_t find_clip(const Rig& rig, std::string_view name);
[[nodiscard]] std::uint32_t find_bone(const Rig& rig, std::string_view name);

// Before its first key and after its last, a track holds still.
[[nodiscard]] vec4 value_at(const Track& track, float time);

// From a bone's frame to the model's. For one bone, only its ancestors are posed.
[[nodiscard]] mat4 pose_bone(const Rig& rig, const Playback& playback, std::uint32_t bone);
void pose_bones(const Rig& rig, const Playback& playback, std::vector<mat4>& poses);

// Around the rig's mesh, found without posing it.
[[nodiscard]] const Bounds& bounds_during(const Rig& rig, const Playback& playback);

}  // namespace firsthand
