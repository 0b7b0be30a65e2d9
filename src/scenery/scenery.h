#pragma once

#include <vector>

#include "core/box_tree.h"
#include "scenery/shading.h"

namespace firsthand {

// One primitive of one placed mesh.
struct Item {
    dvec3 position;
    mat3 basis;   // Its rotation and scale.
    float scale;  // The most that the basis stretches anything.
    vec3 tint;    // Linear.
    const Mesh* mesh;
    const Primitive* primitive;
    std::uint32_t mesh_index;  // Into the scenery's meshes.
    std::uint32_t shading;
    std::uint32_t rank;  // Its place in the scene's order, which breaks ties.
    bool mirrored;

    // From the mesh's frame to one whose origin is at `eye`.
    [[nodiscard]] mat4 seen_from(const dvec3& eye) const {
        return {vec4(basis[0], 0), vec4(basis[1], 0), vec4(basis[2], 0), vec4(position - eye, 1)};
    }
};

// A level as the planner wants it: flat lists, and trees to cull them by. It points into the level's content.
struct Scenery {
    Scenery(const Entities& entities, const Content& level_content);

    const Content& content;
    std::vector<const Mesh*> meshes;
    std::vector<Shading> shadings;
    std::vector<Item> items;

    WorldBounds bounds;
    dvec3 center{0};  // The trees' boxes are relative to this.
    BoxTree all;
    BoxTree occluding;  // The items that have a face large enough to be worth hiding others behind.
};

}  // namespace firsthand
