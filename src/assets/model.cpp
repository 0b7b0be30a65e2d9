#include "assets/model.h"

namespace firsthand {

Model box_model() {
    const Bounds bounds{vec3(-0.5f), vec3(0.5f)};
    Mesh mesh{.triangle_count = 12};
    for (const vec3 normal : {vec3(1, 0, 0), vec3(-1, 0, 0), up, -up, vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const vec3 top = normal.y == 0 ? up : vec3(0, 0, -normal.y);
        const vec3 right = glm::cross(top, normal);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        Occluder& face = mesh.occluders.emplace_back(Occluder{.area = 1});
        for (const vec2 uv : {vec2(0, 1), vec2(1, 1), vec2(1, 0), vec2(0, 0)}) {
            mesh.positions.push_back(normal * 0.5f + right * (uv.x - 0.5f) + top * (0.5f - uv.y));
            mesh.attributes.push_back(
                {.normal = pack_direction(normal), .tangent = pack_direction(right, 1), .uv = {uv, uv}});
            face.corners[face.corner_count++] = mesh.positions.back();
        }
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
    }
    mesh.pieces.push_back({.bounds = bounds,
                           .index_count = 36,
                           .longest_edge = std::sqrt(2.0f),
                           .occluder_count = 6,
                           .occluder_area = 1});
    mesh.primitives.push_back({.closed = true, .hollow = bounds});
    return {.meshes = {std::move(mesh)}, .placements = {{}}, .materials = {{.specular = 0}}};
}

}  // namespace firsthand
