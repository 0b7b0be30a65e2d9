#pragma once

#include <unordered_map>

#include "scenery/keeper.h"

namespace firsthand {

// A corner of a triangle that a decal lies on, in the frame where its box runs from -1 to 1.
struct DecalCorner {
    vec3 position;
    vec3 normal;
};

// Cuts decals out of the surfaces under them, and remembers the cuts.
class Decals {
public:
    Decals(const Scenery& scenery, const Keeper& keeper) : scenery_(scenery), keeper_(keeper) {}

    // Three corners to a triangle. `box` is where the decal's box is in this frame, and `half` its half extents.
    // One whose parent can move lies on that parent alone, and any other on whatever cannot.
    [[nodiscard]] std::span<const DecalCorner> cut(const Entities& entities, EntityId id, const dmat4& box,
                                                   const dvec3& half);

    void forget(EntityId id) { cuts_.erase(id.serial); }
    void clear() { cuts_.clear(); }

private:
    struct Cut {
        std::uint64_t key = 0;  // Of all that it depends on.
        std::vector<DecalCorner> corners;
    };

    void visit_carriers(const Entities& entities, EntityId id, FunctionRef<void(const Item&)> visit) const;

    const Scenery& scenery_;
    const Keeper& keeper_;
    std::unordered_map<std::uint32_t, Cut> cuts_;  // By serial.
};

}  // namespace firsthand
