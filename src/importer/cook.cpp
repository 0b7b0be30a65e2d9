#include "importer/cook.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "core/jobs.h"
#include "core/text.h"
#include "importer/backs.h"
#include "importer/decode_image.h"
#include "importer/piece_tree.h"
#include "importer/rigging.h"
#include "importer/surface.h"

namespace firsthand {
namespace {

// A mesh's surfaces by material.
using Surfaces = std::map<std::uint32_t, RawSurface>;

void merge_into(Surfaces& target, const RawMesh& mesh, const dmat4& transform) {
    for (const RawSurface& surface : mesh) {
        if (!surface.indices.empty()) append(target[surface.material], surface, transform);
    }
}

// Decides which meshes the model will have, and places them.
std::vector<Surfaces> regroup(RawModel& raw, std::vector<Placement>& placements) {
    constexpr double region_size = 2048;  // m. Merging farther than this would cost floats their precision.
    std::vector<std::uint32_t> uses(raw.meshes.size());
    for (const Placement& placement : raw.placements) ++uses.at(placement.mesh);

    std::vector<Surfaces> meshes;
    std::map<std::array<double, 3>, std::uint32_t> regions;
    std::map<std::uint32_t, std::uint32_t> shared;
    for (const auto& [source, transform, bone] : raw.placements) {
        const dvec3 sum = transform[0] + transform[1] + transform[2] + transform[3];
        if (!is_finite(sum * 1e296)) throw ImportError("a node's transform is not a number, or is impossibly large");
        if (std::ranges::all_of(raw.meshes[source], [](const RawSurface& s) { return s.indices.empty(); })) continue;
        const auto next = static_cast<std::uint32_t>(meshes.size());
        if (uses[source] > 1 || bone != no_index) {
            const auto [entry, is_new] = shared.try_emplace(source, next);
            if (is_new) merge_into(meshes.emplace_back(), raw.meshes[source], dmat4(1));
            placements.push_back({entry->second, transform, bone});
            continue;
        }
        const dvec3 corner = glm::round(dvec3(transform[3]) / region_size) * region_size;
        const auto [entry, is_new] = regions.try_emplace({corner.x, corner.y, corner.z}, next);
        if (is_new) {
            meshes.emplace_back();
            placements.push_back({next, compose(corner, dvec3(0), dvec3(1))});
        }
        merge_into(meshes[entry->second], raw.meshes[source], compose(-corner, dvec3(0), dvec3(1)) * transform);
        raw.meshes[source] = {};
    }
    return meshes;
}

// Puts piece trees into a mesh's arrays, with the leaves' triangles before all others.
class Layout {
public:
    explicit Layout(Mesh& mesh) : mesh_(mesh) {}

    std::uint32_t add(const PieceTree& tree, std::uint32_t first_vertex) {
        std::vector<std::uint32_t>& indices = tree.finer.empty() ? mesh_.indices : coarse_;
        Piece piece{.bounds = tree.bounds,
                    .error = tree.error,
                    .first_index = static_cast<std::uint32_t>(indices.size()),
                    .index_count = static_cast<std::uint32_t>(tree.indices.size()),
                    .first_occluder = static_cast<std::uint32_t>(mesh_.occluders.size()),
                    .occluder_count = static_cast<std::uint32_t>(tree.occluders.size()),
                    .occluder_area = tree.occluders.empty() ? 0 : tree.occluders[0].area};
        for (std::size_t i = 0; i < tree.indices.size(); ++i) {
            const auto corner = [&](std::size_t j) {
                return mesh_.positions[first_vertex + tree.indices[i - i % 3 + j % 3]];
            };
            piece.longest_edge = std::max(piece.longest_edge, glm::distance(corner(i), corner(i + 1)));
            indices.push_back(first_vertex + tree.indices[i]);
        }
        mesh_.occluders.insert(mesh_.occluders.end(), tree.occluders.begin(), tree.occluders.end());
        for (std::size_t i = 0; i < tree.finer.size(); ++i) {
            piece.finer[i] = add(tree.finer[i], first_vertex);
            piece.occluder_area = std::max(piece.occluder_area, mesh_.pieces[piece.finer[i]].occluder_area);
        }
        mesh_.pieces.push_back(piece);
        return static_cast<std::uint32_t>(mesh_.pieces.size() - 1);
    }

    void finish() {
        const auto full = static_cast<std::uint32_t>(mesh_.indices.size());
        mesh_.triangle_count = full / 3;
        for (Piece& piece : mesh_.pieces) piece.first_index += piece.is_leaf() ? 0 : full;
        mesh_.indices.insert(mesh_.indices.end(), coarse_.begin(), coarse_.end());
    }

private:
    Mesh& mesh_;
    std::vector<std::uint32_t> coarse_;
};

struct CookedSurface {
    std::uint32_t material;
    RawSurface surface;
    std::vector<std::pair<Primitive, PieceTree>> primitives;
};

std::optional<TriangleTree> solid_part(const Surfaces& surfaces, const std::vector<Material>& materials) {
    constexpr std::size_t worthwhile = 2000;  // Triangles.
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    for (const auto& [index, surface] : surfaces) {
        const Material& material = materials.at(index);
        if (!surface.influences.empty()) continue;  // What it hides at rest, it may bare in motion.
        if (material.sides != Sides::automatic || material.color.a < 1 || material.map(Slot::opacity)) continue;
        for (const std::uint32_t corner : surface.indices)
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + corner);
        positions.insert(positions.end(), surface.positions.begin(), surface.positions.end());
    }
    if (indices.size() < 3 * worthwhile) return std::nullopt;
    return build_triangle_tree(positions, indices);
}

void cook_surface(CookedSurface& cooked, const Material& material, bool has_neighbours,
                  const std::optional<TriangleTree>& solid, FunctionRef<void(std::size_t)> report) {
    RawSurface& surface = cooked.surface;
    weld(surface, material);
    add_tangents(surface, material.map(Slot::normal).uv_set);
    const Shells shells =
        material.sides == Sides::automatic ? find_shells(surface, solid) : Shells{.open = surface.indices};
    const PieceOptions options{std::ranges::any_of(material.maps, &Map::operator bool), has_neighbours};
    const bool has_colors =
        std::ranges::any_of(surface.attributes, [](const Attributes& a) { return a.color != Rgba8(255); });
    for (const bool closed : {true, false}) {
        const std::vector<std::uint32_t>& indices = closed ? shells.closed : shells.open;
        if (indices.empty()) continue;
        cooked.primitives.emplace_back(Primitive{cooked.material, 0, has_colors, closed, shells.hollow},
                                       build_piece_tree(surface, indices, options, report));
    }
}

Mesh cook_mesh(Surfaces surfaces, const std::vector<Material>& materials, FunctionRef<void(std::size_t)> report) {
    for (const auto& [material, surface] : surfaces) validate(surface);
    const std::optional<TriangleTree> solid = solid_part(surfaces, materials);
    std::vector<CookedSurface> cooked;
    for (auto& [material, surface] : surfaces) cooked.push_back({material, std::move(surface)});
    parallel_for(cooked.size(), [&](std::size_t i) {
        cook_surface(cooked[i], materials.at(cooked[i].material), cooked.size() > 1, solid, report);
    });

    Mesh mesh;
    Layout layout(mesh);
    for (auto& [material, surface, primitives] : cooked) {
        const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), surface.positions.begin(), surface.positions.end());
        mesh.attributes.insert(mesh.attributes.end(), surface.attributes.begin(), surface.attributes.end());
        mesh.influences.insert(mesh.influences.end(), surface.influences.begin(), surface.influences.end());
        for (auto& [primitive, tree] : primitives) {
            primitive.root = layout.add(tree, first_vertex);
            mesh.primitives.push_back(primitive);
        }
    }
    layout.finish();
    return mesh;
}

// A level of detail is measured at rest, where a straight limb needs no elbow. So none is used until the whole is
// small.
void distrust_levels(Mesh& mesh) {
    Bounds whole;
    for (const Piece& piece : mesh.pieces) whole.include(piece.bounds);
    for (Piece& piece : mesh.pieces) {
        if (!piece.is_leaf()) piece.error = std::max(piece.error, largest(whole.size()) / 32);
    }
}

ModelTexture cook_texture(RawTexture raw) {
    if (raw.encoded.empty()) return std::move(raw.texture);
    Result<Image> image = decode_image(raw.encoded, extension_of(raw.texture.name), raw.texture.kind);
    if (!image) throw ImportError(fmt::format("its embedded {}: {}", quote(raw.texture.name), image.problem().message));
    raw.texture.embedded = std::move(*image);
    return std::move(raw.texture);
}

}  // namespace

Model cook(RawModel raw, const std::function<void(float)>& progress) {
    for (const RawMesh& mesh : raw.meshes) std::ranges::for_each(mesh, validate);
    Model model{.materials = std::move(raw.materials), .lights = std::move(raw.lights)};
    const RawMesh moving = finish_rig(raw);
    model.rig = std::move(raw.rig);
    std::vector<Surfaces> meshes = regroup(raw, model.placements);
    if (meshes.empty()) throw ImportError("it has no triangles to show");
    if (!moving.empty()) {
        model.rig.mesh = static_cast<std::uint32_t>(meshes.size());
        merge_into(meshes.emplace_back(), moving, dmat4(1));
    }

    std::size_t total = 0;
    for (const Surfaces& surfaces : meshes) {
        for (const auto& [material, surface] : surfaces) total += surface.indices.size() / 3;
    }
    std::atomic<std::size_t> done = 0;
    const auto report = [&](std::size_t triangles) {
        progress(static_cast<float>(done += triangles) / static_cast<float>(total));
    };

    model.meshes.resize(meshes.size());
    model.textures.resize(raw.textures.size());
    parallel_for(meshes.size() + raw.textures.size(), [&](std::size_t i) {
        if (i < meshes.size()) {
            model.meshes[i] = cook_mesh(std::move(meshes[i]), model.materials, report);
        } else {
            model.textures[i - meshes.size()] = cook_texture(std::move(raw.textures[i - meshes.size()]));
        }
    });
    if (!moving.empty()) distrust_levels(model.meshes.back());
    return model;
}

}  // namespace firsthand
