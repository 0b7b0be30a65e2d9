#include "world/solids.h"

#include <algorithm>

#include "core/jobs.h"
#include "core/text.h"
#include "world/fighters.h"
#include "world/portals.h"

namespace firsthand {
namespace {

bool has_index(const Mesh& mesh, std::uint32_t piece_index, std::uint32_t index) {
    if (piece_index == no_index) return false;
    const Piece& piece = mesh.pieces[piece_index];
    if (piece.is_leaf()) return index - piece.first_index < piece.index_count;
    return has_index(mesh, piece.finer[0], index) || has_index(mesh, piece.finer[1], index);
}

}  // namespace

std::uint64_t tag_of(std::string_view word) {
    if (word.empty()) return 0;
    Hasher hasher;
    hasher.add_text(lowercase(word));
    return hasher.value();
}

std::vector<std::uint64_t> tags_in(std::string_view words) {
    std::vector<std::uint64_t> tags;
    for (words = trim(words); !words.empty();) tags.push_back(tag_of(take_word(words)));
    return tags;
}

void Solids::build(Level& level) {
    if (std::exchange(content_, level.content) != level.content) trees_.clear();
    std::vector<Collider> colliders;
    level.entities.take_changes(Watcher::solids, [&](EntityId id, Change) { add_colliders(level, id, colliders); });
    build_trees();
    level.space = Space(std::move(colliders));
    level.space.set_openings(find_openings(level.entities, level.space));
}

void Solids::update(Level& level) {
    const Entities& entities = level.entities;
    bool portals_changed = false;
    entities.take_changes(Watcher::solids, [&](EntityId id, Change change) {
        portals_changed =
            portals_changed || entities.find<Portal>(id) != nullptr ||
            (change == Change::destroyed && std::ranges::count(level.space.openings(), id, &Opening::entity) > 0);
        if (change == Change::moved && entities.enabled(id) && level.space.move(id, entities.world_transform(id)))
            return;
        scratch_.clear();
        add_colliders(level, id, scratch_);
        build_trees();
        level.space.replace(id, scratch_);
    });
    level.space.commit();
    if (portals_changed) level.space.set_openings(find_openings(entities, level.space));
}

const Material* Solids::material_at(const Level& level, const RayHit& hit) const {
    const Material* found = nullptr;
    visit_meshes(level.entities, hit.entity, *level.content, [&](const PlacedMesh& placed) {
        const Model& model = level.content->models[placed.model];
        const Mesh& mesh = model.meshes[placed.mesh];
        const auto tree = trees_.find(&mesh);
        if (tree == trees_.end() || tree->second.get() != hit.mesh) return;
        for (const Primitive& primitive : mesh.primitives) {
            if (mesh.primitives.size() == 1 || has_index(mesh, primitive.root, 3 * hit.mesh->triangle_in(hit.slot)))
                found = &model.materials[primitive.material];
        }
    });
    return found;
}

void Solids::add_colliders(const Level& level, EntityId id, std::vector<Collider>& colliders) {
    const Entities& entities = level.entities;
    const auto* surface = entities.find<Surface>(id);
    if (surface == nullptr || !surface->solid || !entities.enabled(id) || wielder_of(entities, id)) return;
    EntityId body = id;
    while (body && (entities.find<Body>(body) == nullptr || entities.find<Body>(body)->mass == 0))
        body = entities.parent(body);
    visit_meshes(entities, id, *level.content, [&](const PlacedMesh& placed) {
        const Mesh* mesh = &level.content->models[placed.model].meshes[placed.mesh];
        std::shared_ptr<TriangleTree>& tree = trees_[mesh];
        if (!tree) {
            tree = std::make_shared<TriangleTree>();
            unbuilt_.push_back(mesh);
        }
        colliders.push_back(
            {tree, placed.transform, id, whole_of(entities, id), body, placed.local, tag_of(surface->tag)});
    });
}

void Solids::build_trees() {
    parallel_for(unbuilt_.size(), [&](std::size_t i) {
        *trees_.at(unbuilt_[i]) = build_triangle_tree(unbuilt_[i]->positions, unbuilt_[i]->full_indices());
    });
    unbuilt_.clear();
}

}  // namespace firsthand
