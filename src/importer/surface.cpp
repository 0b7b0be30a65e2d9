#include "importer/surface.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace firsthand {
namespace {

vec3 face_normal(const RawSurface& surface, std::span<const std::uint32_t> corners, const vec3& otherwise = up) {
    const vec3& a = surface.positions[corners[0]];
    return direction_or(glm::cross(surface.positions[corners[1]] - a, surface.positions[corners[2]] - a), otherwise);
}

// Gives each corner that has no normal the mean of those of the faces there that bend less than 30° from its own.
void smooth_missing_normals(RawSurface& surface) {
    constexpr float least_agreement = 0.866f;
    constexpr int most_faces = 64;  // At the tip of a cone, the nearest will do.
    auto& [material, positions, attributes, indices, influences] = surface;
    const auto is_missing = [](const Attributes& vertex) { return vertex.normal == PackedDirection(0); };
    if (std::ranges::none_of(attributes, is_missing)) return;

    const std::vector<std::uint32_t> welded = first_at_position(positions);
    std::vector<vec3> faces;
    std::vector<std::uint32_t> last_corner(positions.size(), no_index);  // With the next, a list for each position.
    std::vector<std::uint32_t> corner_before(indices.size());
    for (std::uint32_t i = 0; i < indices.size(); ++i) {
        if (i % 3 == 0) faces.push_back(face_normal(surface, std::span(indices).subspan(i, 3), vec3(0)));
        corner_before[i] = std::exchange(last_corner[welded[indices[i]]], i);
    }
    RawSurface corners{material};
    for (std::uint32_t i = 0; i < indices.size(); ++i) {
        corners.indices.push_back(corners.copy_vertex(surface, indices[i]));
        Attributes& vertex = corners.attributes.back();
        if (!is_missing(vertex)) continue;
        vec3 sum(0);
        int count = 0;
        for (std::uint32_t other = last_corner[welded[indices[i]]]; other != no_index && count++ < most_faces;
             other = corner_before[other]) {
            if (glm::dot(faces[other / 3], faces[i / 3]) >= least_agreement) sum += faces[other / 3];
        }
        vertex.normal = pack_direction(direction_or(sum, faces[i / 3]));
    }
    surface = std::move(corners);
}

// Some tools average the normals of a whole untextured level across every corner, so that its boxes look melted.
bool is_melted(const RawSurface& surface) {
    constexpr std::size_t least_triangles = 500;
    if (surface.indices.size() < 3 * least_triangles) return false;
    std::size_t bent = 0;
    for (std::size_t i = 0; i < surface.indices.size(); ++i) {
        const vec3 normal = unpack_direction(surface.attributes[surface.indices[i]].normal);
        const float agreement =
            std::abs(glm::dot(normal, face_normal(surface, std::span(surface.indices).subspan(i - i % 3, 3))));
        bent += agreement < 0.75f && normal != vec3(0) ? 1 : 0;
    }
    return 3 * bent > surface.indices.size();
}

void mend_normals(RawSurface& surface, bool mend_winding, bool flatten) {
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const std::span<std::uint32_t> corners = std::span(surface.indices).subspan(i, 3);
        const vec3 face = face_normal(surface, corners);
        float agreement = 0;
        for (std::uint32_t& corner : corners) {
            const Attributes vertex = surface.attributes[corner];
            agreement += glm::dot(face, unpack_direction(vertex.normal));
            if (flatten ? std::abs(glm::dot(face, unpack_direction(vertex.normal))) > 0.97f
                        : vertex.normal != PackedDirection(0))
                continue;
            corner = surface.copy_vertex(surface, corner);
            surface.attributes[corner].normal = pack_direction(face);
        }
        if (mend_winding && !flatten && agreement < -1) std::swap(corners[1], corners[2]);
    }
}

template <class T>
void remap_vertices(std::vector<T>& vertices, const std::vector<std::uint32_t>& remap, std::size_t count) {
    std::vector<T> remapped(count);
    meshopt_remapVertexBuffer(remapped.data(), vertices.data(), vertices.size(), sizeof(T), remap.data());
    vertices = std::move(remapped);
}

}  // namespace

void validate(const RawSurface& surface) {
    for (const std::uint32_t index : surface.indices) {
        if (index >= surface.positions.size())
            throw ImportError("a triangle uses a vertex that its mesh does not have");
        if (!is_finite(surface.positions[index] * 1e26f))
            throw ImportError("a vertex is not a number, or is impossibly far away");
    }
}

void append(RawSurface& target, const RawSurface& source, const dmat4& transform) {
    const auto first = static_cast<std::uint32_t>(target.positions.size());
    const dmat3 turn = normal_matrix(transform);
    for (const vec3& position : source.positions)
        target.positions.emplace_back(transform_point(transform, position) + 0.0);
    for (Attributes vertex : source.attributes) {
        vertex.normal = pack_direction(direction_or(turn * dvec3(unpack_direction(vertex.normal)), dvec3(0)));
        if (vertex.tangent != PackedDirection(0)) {
            const dvec3 tangent = direction_or(dmat3(transform) * dvec3(unpack_direction(vertex.tangent)), dvec3(0));
            vertex.tangent = pack_direction(tangent, (vertex.tangent.w < 0) != mirrors(transform) ? -1 : 1);
        }
        for (vec2& uv : vertex.uv) uv = is_finite(vec3(uv, 0)) ? uv : vec2(0);
        target.attributes.push_back(vertex);
    }
    target.influences.insert(target.influences.end(), source.influences.begin(), source.influences.end());
    const std::size_t flip = mirrors(transform) ? 1 : 0;
    for (std::size_t i = 0; i + 2 < source.indices.size(); i += 3) {
        for (const std::size_t corner : {i, i + 1 + flip, i + 2 - flip})
            target.indices.push_back(first + source.indices[corner]);
    }
}

void weld(RawSurface& surface, const Material& material) {
    const bool is_old_format = material.sides == Sides::automatic;
    const bool flatten = is_old_format && !material.map(Slot::color) && is_melted(surface);
    if (is_old_format) smooth_missing_normals(surface);
    mend_normals(surface, is_old_format, flatten);
    auto& [unused, positions, attributes, indices, influences] = surface;
    std::vector<meshopt_Stream> streams{{positions.data(), sizeof(vec3), sizeof(vec3)},
                                        {attributes.data(), sizeof(Attributes), sizeof(Attributes)}};
    if (!influences.empty()) streams.push_back({influences.data(), sizeof(Influence), sizeof(Influence)});
    std::vector<std::uint32_t> remap(positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(remap.data(), indices.data(), indices.size(),
                                                               positions.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
    remap_vertices(positions, remap, count);
    remap_vertices(attributes, remap, count);
    if (!influences.empty()) remap_vertices(influences, remap, count);
}

void add_tangents(RawSurface& surface, std::uint32_t uv_set) {
    auto& [material, positions, attributes, indices, influences] = surface;
    std::vector<vec4> sums(positions.size(), vec4(0));  // The last component is the handedness.
    std::vector<std::uint32_t> mirror_twins(positions.size(), no_index);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto edge = [&](int j) { return positions[indices[i + j]] - positions[indices[i]]; };
        const auto shift = [&](int j) {
            return attributes[indices[i + j]].uv[uv_set] - attributes[indices[i]].uv[uv_set];
        };
        const float area = shift(1).x * shift(2).y - shift(2).x * shift(1).y;
        if (area == 0) continue;
        const vec3 along_u = direction_or((edge(1) * shift(2).y - edge(2) * shift(1).y) * glm::sign(area), vec3(0));
        const vec3 along_v = (edge(2) * shift(1).x - edge(1) * shift(2).x) * glm::sign(area);
        for (std::uint32_t& corner : std::span(indices).subspan(i, 3)) {
            if (attributes[corner].tangent != PackedDirection(0)) continue;
            const float hand =
                glm::dot(glm::cross(unpack_direction(attributes[corner].normal), along_u), along_v) > 0 ? -1 : 1;
            if (sums[corner].w == -hand && mirror_twins[corner] == no_index) {
                mirror_twins[corner] = surface.copy_vertex(surface, corner);
                sums.emplace_back(0);
            }
            if (sums[corner].w == -hand) corner = mirror_twins[corner];
            sums[corner] = vec4(vec3(sums[corner]) + along_u, hand);
        }
    }
    for (std::size_t i = 0; i < attributes.size(); ++i) {
        if (attributes[i].tangent != PackedDirection(0)) continue;
        const vec3 normal = unpack_direction(attributes[i].normal);
        const vec3 any = direction_or(glm::cross(up, normal), vec3(1, 0, 0));
        attributes[i].tangent = pack_direction(
            direction_or(vec3(sums[i]) - normal * glm::dot(normal, vec3(sums[i])), any), sums[i].w < 0 ? -1 : 1);
    }
}

std::vector<std::uint32_t> first_at_position(std::span<const vec3> positions) {
    std::vector<std::uint32_t> ranks(positions.size());
    std::vector<std::uint32_t> firsts(meshopt_generateVertexRemap(ranks.data(), nullptr, positions.size(),
                                                                  positions.data(), positions.size(), sizeof(vec3)),
                                      no_index);
    for (std::uint32_t i = 0; i < ranks.size(); ++i) ranks[i] = firsts[ranks[i]] = std::min(firsts[ranks[i]], i);
    return ranks;
}

Groups::Groups(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
}

std::uint32_t Groups::leader(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
}

}  // namespace firsthand
