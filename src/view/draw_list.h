#pragma once

#include <vector>

#include "assets/model.h"
#include "view/view.h"

namespace firsthand {

// What differs between the copies of a mesh in one draw.
struct Instance {
    std::array<vec4, 3> rows;  // From the mesh's frame to the world's axes, with the eye as origin.
    vec3 tint;
    float may_be_wall = 0;  // 1 if a portal can lie on it.
    vec4 cut = no_plane;    // Only what is in front of this is drawn.
    float first_joint = 0;  // Among the frame's, if it is skinned.
};

// Which faces of a triangle are drawn.
enum class Faces : std::uint8_t { front, both };

struct Draw {
    static constexpr std::uint32_t loose = no_index;

    std::uint32_t mesh;     // Into the catalog's meshes, or `loose` for the list's own.
    std::uint32_t shading;  // Into the catalog's shadings.
    std::uint32_t first_index;
    std::uint32_t index_count;
    std::uint32_t first_instance;
    std::uint32_t instance_count;
    Faces faces;
    bool mirrored;

    [[nodiscard]] std::size_t triangles() const { return std::size_t{index_count} / 3 * instance_count; }
};

// All that one view shows, in the order to draw it.
struct DrawList {
    View view;
    std::vector<Instance> instances;
    Mesh loose;                 // Triangles that were split or sorted for this view, each still in its mesh's frame.
    std::vector<Draw> opaque;   // Roughly front to back, so that each pixel is shaded about once.
    std::vector<Draw> masked;   // The same, for those with holes.
    std::vector<Draw> blended;  // Back to front.
};

}  // namespace firsthand
