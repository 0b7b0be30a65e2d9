#pragma once

#include "assets/model.h"

namespace firsthand {

// From a rig's mesh to its model's frame, by rows.
using JointRows = glm::mat3x4;

// The joints of the models that are playing clips. Each is posed when a frame first draws it, and not otherwise.
class Skins {
public:
    static constexpr std::size_t joints_a_row = 256;  // Of the texture that shaders/vertex.glsl reads.

    // The caller chooses the numbers.
    void set(std::uint32_t skin, const Rig& rig, const Playback& playback);

    void begin_frame();

    // Where its joints start among this frame's.
    [[nodiscard]] std::uint32_t first_joint(std::uint32_t skin) const;

    // In its model's frame.
    [[nodiscard]] vec3 position_of(std::uint32_t skin, const Mesh& mesh, std::uint32_t vertex) const;

    // Pads this frame's joints to whole rows. The result lasts until the next frame begins.
    [[nodiscard]] std::span<const JointRows> finish_frame();

private:
    struct Skin {
        const Rig* rig = nullptr;
        Playback playback;
        mutable std::uint64_t posed_in = 0;  // A frame.
        mutable std::uint32_t first_joint = 0;
    };

    std::vector<Skin> skins_;
    std::uint64_t frame_ = 1;
    mutable std::vector<JointRows> joints_;
    mutable std::vector<mat4> bones_;
};

}  // namespace firsthand
