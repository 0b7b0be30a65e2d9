#include "importer/simplify.h"

#include <meshoptimizer.h>

namespace firsthand {
namespace {

// Simplifying across seams works on positions alone. This gives each corner back the vertex at its position that
// suits the new face: one that faces its way, and lies near the other corners in the texture.
void choose_vertices(const Patch& patch, std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> next_twin(patch.welded.size(), no_index);
    for (std::uint32_t vertex = 0; vertex < patch.welded.size(); ++vertex) {
        const std::uint32_t first = patch.welded[vertex];
        if (first != vertex) next_twin[vertex] = std::exchange(next_twin[first], vertex);
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::span<std::uint32_t> corners = std::span(indices).subspan(i, 3);
        const auto position = [&](int corner) { return patch.positions[corners[corner]]; };
        const vec3 face = direction_or(glm::cross(position(1) - position(0), position(2) - position(0)), up);
        for (int turn = 0; turn < 6; ++turn) {
            const auto uv = [&](int offset) { return patch.attributes[corners[(turn + offset) % 3]].uv[0]; };
            const auto cost = [&](std::uint32_t vertex) {
                const Attributes& twin = patch.attributes[vertex];
                const float spread = turn < 3 ? 0 : glm::distance(twin.uv[0], uv(1)) + glm::distance(twin.uv[0], uv(2));
                return spread / 4 - glm::dot(unpack_direction(twin.normal), face);
            };
            std::uint32_t& corner = corners[turn % 3];
            for (std::uint32_t twin = patch.welded[corner]; twin != no_index; twin = next_twin[twin]) {
                if (cost(twin) < cost(corner)) corner = twin;
            }
        }
    }
}

}  // namespace

std::optional<std::vector<std::uint32_t>> halve(const Patch& patch, std::vector<std::uint32_t> indices,
                                                Liberty liberty) {
    // The simplifier takes two vertices at one position for a seam, even if no triangle uses one of them.
    std::vector<vec3> positions = patch.positions;
    if (liberty != Liberty::keep_seams) {
        for (std::uint32_t& index : indices) index = patch.welded[index];
    }
    std::vector<std::uint32_t> compact(positions.size());
    const std::size_t used =
        meshopt_optimizeVertexFetchRemap(compact.data(), indices.data(), indices.size(), positions.size());
    std::vector<std::uint32_t> expand(used);
    for (std::uint32_t vertex = 0; vertex < compact.size(); ++vertex) {
        if (compact[vertex] == no_index) continue;
        expand[compact[vertex]] = vertex;
        positions[compact[vertex]] = patch.positions[vertex];
    }
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), compact.data());

    const std::size_t target = indices.size() / 6 * 3;
    const unsigned options = liberty < Liberty::move_border ? meshopt_SimplifyLockBorder : 0;
    std::vector<std::uint32_t> simple(indices.size());
    simple.resize(liberty == Liberty::merge_parts
                      ? meshopt_simplifySloppy(simple.data(), indices.data(), indices.size(), &positions[0].x, used,
                                               sizeof(vec3), target, 1.0f, nullptr)
                      : meshopt_simplify(simple.data(), indices.data(), indices.size(), &positions[0].x, used,
                                         sizeof(vec3), target, 1.0f, options, nullptr));
    if (simple.empty() || simple.size() * 4 > indices.size() * 3) return std::nullopt;
    for (std::uint32_t& index : simple) index = expand[index];
    if (liberty != Liberty::keep_seams) choose_vertices(patch, simple);
    return simple;
}

}  // namespace firsthand
