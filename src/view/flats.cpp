#include "view/flats.h"

#include "core/color.h"

namespace firsthand {

void Flats::clear() {
    runs.clear();
    mesh.positions.clear();
    mesh.attributes.clear();
    mesh.indices.clear();
}

void Flats::add_vertex(const vec3& position, const vec3& normal, const vec2& uv, const vec4& color) {
    mesh.positions.push_back(position);
    mesh.attributes.push_back({.normal = pack_direction(normal), .uv = {uv, uv}, .color = to_bytes(color)});
}

void Flats::join_quad() {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size() - 4);
    for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) mesh.indices.push_back(first + corner);
}

void Flats::end_run(Run run) {
    run.first_index = runs.empty() ? 0 : runs.back().first_index + runs.back().index_count;
    run.index_count = static_cast<std::uint32_t>(mesh.indices.size()) - run.first_index;
    if (run.index_count > 0) runs.push_back(run);
}

Bounds Flats::bounds_of(const Run& run) const {
    Bounds bounds;
    for (const std::uint32_t index : indices_of(run)) bounds.include(mesh.positions[index]);
    return bounds;
}

}  // namespace firsthand
