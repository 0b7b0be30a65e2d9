#include "physics/space.h"

#include <glm/matrix.hpp>

namespace firsthand {
namespace {

// A scale of zero flattens a mesh, which is still a wall. Gives the flat axis a hair's width, so that it inverts.
dmat4 invertible(dmat4 m) {
    for (int axis = 0; axis < 3; ++axis) {
        if (length_squared(m[axis]) > 1e-20) continue;
        const dvec3 across = glm::cross(dvec3(m[(axis + 1) % 3]), dvec3(m[(axis + 2) % 3]));
        m[axis] = dvec4(direction_or(across, dvec3(0)) * 1e-4, 0);
    }
    return m;
}

WorldBounds bounds_of(const Collider& collider) {
    return transformed(widened(collider.mesh->boxes.bounds), collider.transform);
}

}  // namespace

Space::Space(std::vector<Collider> colliders) {
    for (Collider& collider : colliders) collider.transform = invertible(collider.transform);
    std::erase_if(colliders, [](const Collider& collider) {
        return collider.mesh->packets.empty() || glm::determinant(dmat3(collider.transform)) == 0;
    });
    if (colliders.empty()) return;

    for (const Collider& collider : colliders) bounds_.include(bounds_of(collider));
    center_ = bounds_.center();
    std::vector<IndexedBox> boxes;
    for (std::uint32_t index = 0; index < colliders.size(); ++index) {
        const Bounds box = narrowed(bounds_of(colliders[index]).moved(-center_));
        boxes.push_back({box.low, index, box.high});
    }
    tree_ = build_box_tree(std::move(boxes), 1);
    placed_.reserve(colliders.size());
    for (std::uint32_t leaf = 0; leaf < tree_.leaves.size(); ++leaf) {
        Collider& collider = colliders[tree_.boxes_in(leaf)[0]];
        const dmat4 to_local = glm::inverse(collider.transform);
        placed_.push_back({std::move(collider), to_local});
    }
}

std::optional<RayHit> Space::cast(const Ray& ray) const {
    TriangleHit nearest{ray.reach, {}};
    const Placed* struck = nullptr;
    const auto try_collider = [&](std::uint32_t leaf) {
        const Placed& placed = placed_[leaf];
        const LocalRay local{transform_point(placed.to_local, ray.origin),
                             dmat3(placed.to_local) * dvec3(ray.direction), nearest.t};
        if (const std::optional<TriangleHit> hit = cast_ray(*placed.collider.mesh, local)) {
            nearest = *hit;
            struck = &placed;
        }
        return nearest.t;
    };
    if (placed_.size() == 1) {
        try_collider(0);  // A level is often one model.
    } else {
        visit_leaves(tree_, LocalRay{ray.origin - center_, ray.direction, ray.reach}, try_collider);
    }
    if (struck == nullptr) return std::nullopt;

    const vec3 normal = direction_or(dvec3(nearest.normal) * dmat3(struck->to_local), dvec3(-ray.direction));
    const bool front = glm::dot(normal, ray.direction) <= 0;
    return RayHit{nearest.t,
                  ray.origin + dvec3(ray.direction) * double{nearest.t},
                  front ? normal : -normal,
                  front,
                  struck->collider.entity,
                  nearest.slot};
}

void Space::gather(const dvec3& origin, const Bounds& bounds, FunctionRef<void(const Triangle&)> visit) const {
    const WorldBounds wanted = widened(bounds).moved(origin);
    visit_leaves(tree_, narrowed(wanted.moved(-center_)), [&](std::uint32_t leaf) {
        const Placed& placed = placed_[leaf];
        dmat4 to_origin = placed.collider.transform;
        to_origin[3] -= dvec4(origin, 0);
        visit_triangles(*placed.collider.mesh, narrowed(transformed(wanted, placed.to_local)), [&](const Triangle& t) {
            visit(
                {transform_point(to_origin, t[0]), transform_point(to_origin, t[1]), transform_point(to_origin, t[2])});
        });
    });
}

}  // namespace firsthand
