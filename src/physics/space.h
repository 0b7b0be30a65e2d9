#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/ids.h"
#include "physics/triangle_tree.h"

namespace firsthand {

// A mesh placed in the world.
struct Collider {
    std::shared_ptr<const TriangleTree> mesh;
    dmat4 transform{1};
    EntityId entity;
};

struct Ray {
    dvec3 origin;
    vec3 direction;  // Of unit length.
    float reach;     // m.
};

struct RayHit {
    float distance;
    dvec3 point;
    vec3 normal;  // Of unit length, and facing the ray.
    bool front;   // False where the ray met a triangle's back, as it does from inside a solid.
    EntityId entity;
    std::uint32_t slot;  // For the mesh's triangle_in.
};

// Everything solid. It answers two questions, and every sweep and overlap is built on the second, so a new kind of
// solid, or a portal, has only these two to join. Queries may run on many threads at once.
class Space {
public:
    Space() = default;
    explicit Space(std::vector<Collider> colliders);

    // What does this ray meet first?
    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray) const;

    // Which triangles might touch this box? The box and the triangles are relative to `origin`, so floats are
    // as exact a million metres out as they are at the centre.
    void gather(const dvec3& origin, const Bounds& bounds, FunctionRef<void(const Triangle&)> visit) const;

    [[nodiscard]] const WorldBounds& bounds() const { return bounds_; }

private:
    struct Placed {
        Collider collider;
        dmat4 to_local;
    };

    std::vector<Placed> placed_;  // In the order of the tree's leaves.
    WorldBounds bounds_;
    dvec3 center_{0};  // The tree's boxes are relative to this.
    BoxTree tree_;
};

}  // namespace firsthand
