#include "world/level.h"

#include <algorithm>

#include "world/animation.h"
#include "world/portals.h"

namespace firsthand {
namespace {

Entities read_entities(const Level& level, const std::optional<std::string>& given, Library& library,
                       Problems& problems) {
    Entities entities = new_entities();
    if (level.is_bare_model) {
        const EntityId id = entities.create();
        entities.edit<ModelShape>(id).path.name = level.file.filename().string();
        entities.edit<Transform>(id);
        entities.edit<Surface>(id);
        entities.edit<Origin>(id);
    } else if (const Result<std::string> text = given ? *given : read_text(level.file)) {
        return read_scene(*text, level.file.string(), library, problems);
    } else {
        problems.error(text.problem());
    }
    return entities;
}

// Finite numbers can still multiply up, through parents, into a place that no float can hold.
void check_placement(const Level& level, Problems& problems) {
    constexpr double farthest = 1e12;
    visit_meshes(level.original, *level.content, [&](const PlacedMesh& placed) {
        for (const Piece& piece : level.content->models[placed.model].meshes[placed.mesh].pieces) {
            const WorldBounds bounds = transformed(widened(piece.bounds), placed.transform);
            if (largest(glm::max(-bounds.low, bounds.high)) < farthest) continue;
            problems.error(
                {level.file, 0, "a model or a box reaches more than 1e12 m from the origin; check its Scale"});
        }
    });
}

}  // namespace

Level read_level(std::shared_ptr<Content> content, const std::optional<std::string>& text, Behaviour* behaviour,
                 Problems& problems) {
    const ContentRequest& request = content->request();
    Level level{request.scene, request.resolver.name_for(request.scene, request.scene), request.resolver,
                std::move(content)};
    level.is_bare_model = !text && extension_of(level.file) != ".scene";
    Library library(*level.content, level.prefabs, behaviour, problems);
    library.load_game_prefabs();
    level.original = read_entities(level, text, library, problems);
    if (level.original.only<Environment>() == nullptr) {  // So that a script has one to change.
        const EntityId id = level.original.create();
        level.original.edit<Environment>(id);
        level.original.edit<Origin>(id).key = 1;
    }
    level.content->load(level.original, level.original.ids(), level.file, problems);
    link_rigs(level.original, *level.content, level.file, problems);
    check_placement(level, problems);
    if (problems.errors.empty() && level.original.all<Surface>().empty())
        problems.warn({level.file, 0, "the scene has no Model or Box"});
    return level;
}

bool may_have_portals(const Level& level) {
    return !level.original.all<Portal>().empty() || std::ranges::any_of(level.prefabs, [](const auto& each) {
        return !each.second.template all<Portal>().empty();
    });
}

LevelSize measure_level(const Level& level) {
    LevelSize size;
    visit_meshes(level.original, *level.content, [&](const PlacedMesh& placed) {
        const Mesh& mesh = level.content->models[placed.model].meshes[placed.mesh];
        size.triangles += mesh.triangle_count;
        for (const vec3& position : mesh.positions) size.bounds.include(transform_point(placed.transform, position));
    });
    return size;
}

}  // namespace firsthand
