#include "scenery/scenery.h"

#include <map>
#include <unordered_map>

namespace firsthand {
namespace {

// Equal for surfaces that shade a material alike.
std::uint64_t shading_key(Surface surface, const Material& material, bool vertex_colors) {
    surface.color = {};
    surface.solid = true;
    Hasher key;
    hash_fields(Surface::fields(), &surface, key);
    key.add(reinterpret_cast<std::uintptr_t>(&material));
    key.add(vertex_colors);
    return key.value();
}

// An upper bound on the largest singular value, which is exact where there is no shear.
float most_stretch(const mat3& basis) {
    const mat3 products = glm::transpose(basis) * basis;
    return std::sqrt(largest(glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2])));
}

}  // namespace

Scenery::Scenery(const Entities& entities, const Content& level_content) : content(level_content) {
    std::unordered_map<const Mesh*, std::uint32_t> mesh_indices;
    std::unordered_map<std::uint64_t, std::uint32_t> shading_indices;
    std::vector<Item> unsorted;
    std::vector<WorldBounds> places;
    visit_meshes(entities, content, [&](const PlacedMesh& placed) {
        const Model& model = content.models[placed.model];
        const Mesh& mesh = model.meshes[placed.mesh];
        const auto [mesh_index, is_new_mesh] = mesh_indices.try_emplace(&mesh, meshes.size());
        if (is_new_mesh) meshes.push_back(&mesh);
        for (const Primitive& primitive : mesh.primitives) {
            const Material& material = model.materials[primitive.material];
            const auto [shading, is_new] = shading_indices.try_emplace(
                shading_key(placed.surface, material, primitive.has_colors), shadings.size());
            if (is_new) shadings.push_back(shading_for(material, placed.surface, primitive.has_colors, content));
            const mat3 basis(placed.transform);
            unsorted.push_back({placed.transform[3], basis, most_stretch(basis), to_linear(placed.surface.color.srgb),
                                &mesh, &primitive, mesh_index->second, shading->second,
                                static_cast<std::uint32_t>(unsorted.size()), mirrors(placed.transform)});
            bounds.include(
                places.emplace_back(transformed(widened(mesh.pieces[primitive.root].bounds), placed.transform)));
        }
    });
    if (unsorted.empty()) return;

    center = bounds.center();
    const auto box_of = [&](std::uint32_t item, std::uint32_t index) {
        const Bounds box = narrowed(places[item].moved(-center));
        return IndexedBox{box.low, index, box.high};
    };
    std::vector<IndexedBox> boxes;
    for (std::uint32_t item = 0; item < unsorted.size(); ++item) boxes.push_back(box_of(item, item));
    all = build_box_tree(std::move(boxes), lane_count);

    // Items are stored in the tree's order, so that a walk reads memory in order too.
    constexpr float least_occluder = 2;  // m².
    std::vector<IndexedBox> occluders;
    for (std::uint32_t index = 0; index < unsorted.size(); ++index) {
        const Item& item = items.emplace_back(unsorted[std::exchange(all.order[index], index)]);
        const float area = item.mesh->pieces[item.primitive->root].occluder_area * item.scale * item.scale;
        if (area >= least_occluder && shadings[item.shading].opaque()) occluders.push_back(box_of(item.rank, index));
    }
    occluding = build_box_tree(std::move(occluders), lane_count);
}

}  // namespace firsthand
