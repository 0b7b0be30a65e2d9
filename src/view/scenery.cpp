#include "view/scenery.h"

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
    key.add(&material);
    key.add(vertex_colors);
    return key.value();
}

// An upper bound on the largest singular value, which is exact where there is no shear.
float most_stretch(const mat3& basis) {
    const mat3 products = glm::transpose(basis) * basis;
    return std::sqrt(largest(glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2])));
}

}  // namespace

Scenery::Scenery(const Entities& entities, const Content& content) {
    std::unordered_map<const Mesh*, std::uint32_t> mesh_indices;
    std::unordered_map<std::uint64_t, std::uint32_t> shading_indices;
    std::vector<WorldBounds> bounds;
    WorldBounds whole;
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
            items.push_back({placed.transform[3], basis, most_stretch(basis), to_linear(placed.surface.color.srgb),
                             &mesh, &primitive, mesh_index->second, shading->second, mirrors(placed.transform)});
            whole.include(
                bounds.emplace_back(transformed(widened(mesh.pieces[primitive.root].bounds), placed.transform)));
        }
    });
    if (items.empty()) return;

    constexpr float least_occluder = 2;  // m².
    center = whole.center();
    std::vector<IndexedBox> boxes;
    std::vector<IndexedBox> occluders;
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        const Bounds box = narrowed(bounds[index].moved(-center));
        boxes.push_back({box.low, index, box.high});
        const float area = item.mesh->pieces[item.primitive->root].occluder_area * item.scale * item.scale;
        if (area >= least_occluder && shadings[item.shading].opaque()) occluders.push_back(boxes.back());
    }
    all = build_box_tree(std::move(boxes), lane_count);
    occluding = build_box_tree(std::move(occluders), lane_count);
}

}  // namespace firsthand
