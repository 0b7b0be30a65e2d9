#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "assets/material.h"
#include "assets/rig.h"
#include "core/bounds.h"
#include "core/color.h"

namespace firsthand {

// A direction in signed 16-bit fractions.
using PackedDirection = glm::vec<4, std::int16_t>;

[[nodiscard]] inline PackedDirection pack_direction(const vec3& unit, float w = 0) {
    return {glm::round(vec4(unit, w) * 32767.0f)};
}

[[nodiscard]] inline vec3 unpack_direction(const PackedDirection& packed) {
    return vec3(packed) / 32767.0f;
}

// All of a vertex but its position, which collision and shadows read alone.
struct Attributes {
    PackedDirection normal{0};
    PackedDirection tangent{0};  // Along u. cross(normal, tangent) times its w points up the image.
    std::array<vec2, 2> uv{};    // (0, 0) is an image's top left.
    Rgba8 color{255};            // sRGB.
};

// A flat convex polygon of a mesh that is large enough to hide other things.
struct Occluder {
    static constexpr std::size_t most_corners = 8;

    std::array<vec3, most_corners> corners{};  // Anticlockwise from the front.
    std::uint32_t corner_count = 0;
    float area = 0;
};

// A node of the tree that both splits a mesh for culling and holds its levels of detail. The leaves are the full
// mesh. Any other piece is a simpler stand-in for all below it, and neighbours meet without cracks whichever are drawn.
struct Piece {
    Bounds bounds;
    float error = 0;  // How far it strays from the full mesh, in the mesh's units. Infinite if it has no triangles.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::array<std::uint32_t, 2> finer{no_index, no_index};
    float longest_edge = 0;
    std::uint32_t first_occluder = 0;  // Only leaves have occluders. The largest comes first.
    std::uint32_t occluder_count = 0;
    float occluder_area = 0;  // Of the largest one here or below.

    [[nodiscard]] bool is_leaf() const { return finer[0] == no_index; }
};

// The triangles of a mesh that share a material.
struct Primitive {
    std::uint32_t material = 0;
    std::uint32_t root = 0;  // Into the mesh's pieces.
    bool has_colors = false;
    bool closed = false;  // Its backs face the inside of something solid, so from outside none shows.
    Bounds hollow;        // Around the closed shapes that are big enough for an eye to be in.
};

struct Mesh {
    std::vector<vec3> positions;
    std::vector<Attributes> attributes;
    std::vector<std::uint32_t> indices;  // The full mesh, then its levels of detail.
    std::uint32_t triangle_count = 0;    // Of the full mesh.
    std::vector<Primitive> primitives;
    std::vector<Piece> pieces;
    std::vector<Occluder> occluders;
    std::vector<Influence> influences;  // Only a rig's mesh has any.

    [[nodiscard]] std::span<const std::uint32_t> full_indices() const {
        return std::span(indices).first(std::size_t{triangle_count} * 3);
    }
};

struct Placement {
    static constexpr std::uint32_t skinned = no_index - 1;

    std::uint32_t mesh = 0;
    dmat4 transform{1};
    std::uint32_t bone = no_index;  // What moves it, if any clip does; or `skinned`, for a skin as it is at rest.

    [[nodiscard]] bool follows_bone() const { return bone < skinned; }
};

// A texture as a model gives it: by name, or as an image inside the model's file.
struct ModelTexture {
    std::string name;
    std::string named_in;  // The file that names it, from the model's folder. Empty for the model itself.
    int line = 0;
    ImageKind kind = ImageKind::color;
    Image embedded;
};

// A light that comes with a model, in the model's frame.
struct ModelLight {
    dvec3 position{0};
    vec3 direction{0, 0, -1};  // The way its light travels.
    vec3 color{1};             // Linear, times its intensity.
    float range = 0;
    float inner_cone = 0;  // Degrees, the full angle.
    float cone = 0;        // 0 unless it is a spot.
    bool is_sun = false;
};

struct Model {
    std::vector<Mesh> meshes;
    std::vector<Placement> placements;
    std::vector<Material> materials;
    std::vector<ModelTexture> textures;
    std::vector<ModelLight> lights;
    Rig rig;
};

// A cube of side 1 around the origin, with the whole of a texture upright on each face.
[[nodiscard]] Model box_model();

}  // namespace firsthand
