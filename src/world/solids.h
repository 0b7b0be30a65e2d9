#pragma once

#include "world/level.h"

namespace firsthand {

// Keeps a level's space in step with its entities. It outlives a level's reload, so that no mesh's tree is built twice.
class Solids {
public:
    // Makes the level's space anew.
    void build(Level& level);

    // Brings it up to date with all that has changed since.
    void update(Level& level);

private:
    void add_colliders(const Level& level, EntityId id, std::vector<Collider>& colliders);
    void build_trees();

    std::shared_ptr<const Content> content_;
    std::map<const Mesh*, std::shared_ptr<TriangleTree>> trees_;
    std::vector<const Mesh*> unbuilt_;
    std::vector<Collider> scratch_;
};

}  // namespace firsthand
