#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "physics/opening.h"
#include "physics/triangle_tree.h"

namespace firsthand {

// A mesh placed in the world.
struct Collider {
    std::shared_ptr<const TriangleTree> mesh;
    dmat4 transform{1};
    EntityId entity;
    EntityId whole;  // What the entity is a part of, or itself.
    EntityId body;   // The rigid body that it moves with, if any.
    dmat4 local{1};  // In the entity's frame.
    std::uint64_t tag = 0;
};

// Which colliders a query sees.
struct Sight {
    enum class Portals : std::uint8_t {
        open,
        shut,       // As if there were none.
        near_side,  // For a gather: what they open is gone, but nothing comes through them.
        far_side,   // Only what comes through.
    };

    EntityId ignore;  // An entity, a whole or a body.
    EntityId only;
    bool bodies = true;
    bool moving = true;  // Those that have changed since the space was built.
    Portals portals = Portals::open;
    vec3 middle{0};  // Of whatever gathers, from the origin. It feels through the portals that this is in front of.
    std::span<const std::uint64_t> passes;  // Tags.

    [[nodiscard]] bool sees(const Collider& collider) const {
        for (const std::uint64_t tag : passes) {
            if (tag == collider.tag) return false;
        }
        const bool ignored =
            ignore && (collider.entity == ignore || collider.whole == ignore || collider.body == ignore);
        return !ignored && (!only || collider.entity == only) && (bodies || !collider.body);
    }
};

struct Ray {
    dvec3 origin;
    vec3 direction;  // Of unit length.
    float reach;     // m.
};

struct RayHit {
    float distance;  // Along the whole way.
    dvec3 point;
    vec3 normal;  // Of unit length, and facing the ray.
    bool front;   // False where the ray met a triangle's back, as it does from inside a solid.
    EntityId entity;
    std::uint32_t slot;  // For the mesh's triangle_in.
    const TriangleTree* mesh = nullptr;
    Passage passage;  // The point and the normal are beyond it.
};

using GatherVisit = FunctionRef<void(const Triangle&, const Collider&)>;

// Everything solid, and the portals. It answers two questions, and every sweep and overlap is built on the second, so a
// new kind of solid has only these two to join. Queries may run on many threads at once.
class Space {
public:
    Space() = default;
    explicit Space(std::vector<Collider> colliders);

    // What does this ray meet first?
    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray, const Sight& sight = {}) const {
        return is_plain(sight) ? cast_here(ray, sight) : cast_through(ray, sight);
    }

    // Which triangles might touch this box? The box and the triangles are relative to `origin`, so floats are
    // as exact a million metres out as they are at the centre. Behind a portal, they are those before its exit.
    void gather(const dvec3& origin, const Bounds& bounds, GatherVisit visit, const Sight& sight = {}) const {
        is_plain(sight) ? gather_here(origin, bounds, visit, sight) : gather_through(origin, bounds, visit, sight);
    }

    // The colliders that have ever moved, and whose boxes touch this one.
    void visit_moving(const WorldBounds& bounds, FunctionRef<void(const Collider&)> visit) const;

    [[nodiscard]] std::span<const Opening> openings() const { return openings_; }
    void set_openings(std::vector<Opening> openings);  // After commit.

    // Of what it was built with.
    [[nodiscard]] const WorldBounds& bounds() const { return still_.bounds; }

    // Changes to an entity's colliders, which queries must wait for commit to see. `move` returns false, and does
    // nothing, unless they have been replaced before.
    void replace(EntityId entity, std::span<const Collider> colliders);
    bool move(EntityId entity, const dmat4& transform);
    void commit();

    // Where anything but a body has appeared, moved or gone since the last call. Until the first, nothing is kept.
    void take_disturbed(FunctionRef<void(const WorldBounds&)> visit);

private:
    struct Placed {
        dmat4 to_local;
        WorldBounds bounds;
        bool present = true;
        std::uint32_t next = no_index;  // The entity's next.
        std::uint32_t cut = no_index;   // The opening that it is part of the way into, and is only in front of.
        Collider collider;

        void place(const dmat4& transform);
    };

    // Colliders, and a tree with one of them in each leaf.
    struct Group {
        std::vector<Placed> placed;
        std::vector<std::uint32_t> first_of;  // By entity index.
        WorldBounds bounds;
        dvec3 center{0};  // The tree's boxes are relative to this.
        BoxTree tree;

        void add(const Collider& collider);
        [[nodiscard]] std::uint32_t first(EntityId entity) const;
        void link();
        void build();
        float refit();
        void visit(const WorldBounds& wanted, FunctionRef<void(const Placed&)> visit) const;
    };

    [[nodiscard]] bool is_plain(const Sight& sight) const {
        return openings_.empty() || sight.portals == Sight::Portals::shut;
    }
    [[nodiscard]] std::optional<RayHit> cast_here(const Ray& ray, const Sight& sight) const;
    [[nodiscard]] std::optional<RayHit> cast_through(Ray ray, const Sight& sight) const;
    void gather_here(const dvec3& origin, const Bounds& bounds, GatherVisit visit, const Sight& sight) const;
    void gather_through(const dvec3& origin, const Bounds& bounds, GatherVisit visit, const Sight& sight) const;
    void emit(const Placed& placed, const dvec3& origin, const WorldBounds& wanted, GatherVisit visit) const;
    void find_twins();
    void add_twins(EntityId body, std::uint32_t entry);
    void disturb(const Placed& placed);

    Group still_;   // Built once. A collider that changes is marked absent here, and joins the other.
    Group moving_;  // Refitted when one moves, and built again when one is added.
    std::vector<Opening> openings_;
    std::vector<Placed> twins_;  // The far halves of the bodies that are in openings.
    bool added_ = false;
    bool moved_ = false;
    float built_area_ = 0;
    std::optional<std::vector<WorldBounds>> disturbed_;
};

}  // namespace firsthand
