#include "world/level.h"

#include <map>

#include "core/jobs.h"
#include "world/scene_reader.h"

namespace firsthand {
namespace {

Entities read_entities(const Path& file, Problems& problems) {
    if (extension_of(file) == ".scene") {
        const Result<std::string> text = read_text(file);
        if (text) return read_scene(*text, file.string(), problems);
        problems.error(text.problem());
        return {};
    }
    Entities entities;
    const EntityId id = entities.create();
    entities.edit<ModelShape>(id).path.name = file.filename().string();
    entities.edit<Transform>(id);
    entities.edit<Surface>(id);
    return entities;
}

// Finite numbers can still multiply up, through parents, into a place that no float can hold.
void check_placement(const Level& level, const Path& file, Problems& problems) {
    constexpr double farthest = 1e12;
    visit_meshes(level.entities, level.content, [&](const PlacedMesh& placed) {
        for (const Piece& piece : level.content.models[placed.model].meshes[placed.mesh].pieces) {
            const WorldBounds bounds = transformed(widened(piece.bounds), placed.transform);
            if (largest(glm::max(-bounds.low, bounds.high)) < farthest) continue;
            problems.error({file, 0, "a model or a box reaches more than 1e12 m from the origin; check its Scale"});
        }
    });
}

Space build_space(const Entities& entities, const Content& content) {
    std::map<const Mesh*, std::shared_ptr<TriangleTree>> trees;
    std::vector<Collider> colliders;
    visit_meshes(entities, content, [&](const PlacedMesh& placed) {
        if (!placed.surface.solid) return;
        std::shared_ptr<TriangleTree>& tree = trees[&content.models[placed.model].meshes[placed.mesh]];
        if (!tree) tree = std::make_shared<TriangleTree>();
        colliders.push_back({tree, placed.transform, placed.entity});
    });
    const std::vector<std::pair<const Mesh*, std::shared_ptr<TriangleTree>>> jobs(trees.begin(), trees.end());
    parallel_for(jobs.size(), [&](std::size_t i) {
        const auto& [mesh, tree] = jobs[i];
        *tree = build_triangle_tree(mesh->positions, mesh->full_indices());
    });
    return Space(std::move(colliders));
}

}  // namespace

Level load_level(const ContentRequest& request, Problems& problems) {
    Level level{read_entities(request.scene, problems)};
    level.is_bare_model = extension_of(request.scene) != ".scene";
    level.content = load_content(level.entities, request, problems);
    check_placement(level, request.scene, problems);
    if (problems.errors.empty() && level.entities.all<Surface>().empty())
        problems.warn({request.scene, 0, "the scene has no Model or Box"});
    if (problems.errors.empty()) level.space = build_space(level.entities, level.content);
    return level;
}

LevelSize measure_level(const Level& level) {
    LevelSize size;
    visit_meshes(level.entities, level.content, [&](const PlacedMesh& placed) {
        const Mesh& mesh = level.content.models[placed.model].meshes[placed.mesh];
        size.triangles += mesh.triangle_count;
        for (const vec3& position : mesh.positions) size.bounds.include(transform_point(placed.transform, position));
    });
    return size;
}

}  // namespace firsthand
