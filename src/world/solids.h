#pragma once

#include "world/level.h"

namespace firsthand {

// A surface's tag as the space has it, and those in a list with spaces between.
[[nodiscard]] std::uint64_t tag_of(std::string_view word);
[[nodiscard]] std::vector<std::uint64_t> tags_in(std::string_view words);

// Keeps a level's space in step with its entities. It outlives a level's reload, so that no mesh's tree is built twice.
class Solids {
public:
    // Makes the level's space anew.
    void build(Level& level);

    // Brings it up to date with all that has changed since.
    void update(Level& level);

    // Of the triangle that a ray has met, as its model has it.
    [[nodiscard]] const Material* material_at(const Level& level, const RayHit& hit) const;

private:
    void add_colliders(const Level& level, EntityId id, std::vector<Collider>& colliders);
    void build_trees();

    std::shared_ptr<const Content> content_;
    std::map<const Mesh*, std::shared_ptr<TriangleTree>> trees_;
    std::vector<const Mesh*> unbuilt_;
    std::vector<Collider> scratch_;
};

}  // namespace firsthand
