#pragma once

#include <optional>
#include <span>

#include "core/box_tree.h"
#include "core/function_ref.h"
#include "physics/triangle.h"

namespace firsthand {

// The points origin + t·direction for t from 0 to `reach`. The direction may have any length.
struct LocalRay {
    vec3 origin;
    vec3 direction;
    float reach;
};

struct TriangleHit {
    float t;
    vec3 normal;         // Of the triangle's front; not of unit length.
    std::uint32_t slot;  // For TriangleTree::triangle_in.
};

// One mesh's triangles, in the mesh's own frame. Every copy of the mesh in a level shares it.
struct TriangleTree {
    BoxTree boxes;
    std::vector<TrianglePacket> packets;  // One for each leaf.

    // The place in the mesh's indices of the triangle that a hit was on, counted in triangles.
    [[nodiscard]] std::uint32_t triangle_in(std::uint32_t slot) const {
        const std::span<const std::uint32_t> members = boxes.boxes_in(slot / lane_count);
        return members[std::min(slot % lane_count, members.size() - 1)];
    }
};

[[nodiscard]] TriangleTree build_triangle_tree(std::span<const vec3> positions, std::span<const std::uint32_t> indices);

// The nearest hit. No ray slips between two triangles that share an edge.
[[nodiscard]] std::optional<TriangleHit> cast_ray(const TriangleTree& tree, const LocalRay& ray);

// Visits each triangle whose own box touches `bounds`.
void visit_triangles(const TriangleTree& tree, const Bounds& bounds, FunctionRef<void(const Triangle&)> visit);

// Visits the leaves that the ray enters, nearest first. `visit` returns how far the ray still reaches.
void visit_leaves(const BoxTree& tree, const LocalRay& ray, FunctionRef<float(std::uint32_t)> visit);

// Visits the leaves that touch `bounds`.
void visit_leaves(const BoxTree& tree, const Bounds& bounds, FunctionRef<void(std::uint32_t)> visit);

}  // namespace firsthand
