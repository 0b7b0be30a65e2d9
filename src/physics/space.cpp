#include "physics/space.h"

#include <algorithm>

#include "physics/opening_cut.h"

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

}  // namespace

void Space::Placed::place(const dmat4& transform) {
    constexpr double farthest = 1e12;
    collider.transform = invertible(transform);
    to_local = inverse_affine(collider.transform);
    bounds = transformed(widened(collider.mesh->boxes.bounds), collider.transform);
    present = is_finite(dvec3(to_local[3])) && largest(glm::max(-bounds.low, bounds.high)) < farthest;
}

void Space::Group::add(const Collider& collider) {
    if (collider.mesh->packets.empty()) return;
    placed.push_back({.collider = collider});
    placed.back().place(collider.transform);
}

std::uint32_t Space::Group::first(EntityId entity) const {
    const std::uint32_t index = entity.index < first_of.size() ? first_of[entity.index] : no_index;
    return index != no_index && placed[index].collider.entity == entity ? index : no_index;
}

void Space::Group::link() {
    first_of.clear();
    for (std::uint32_t index = 0; index < placed.size(); ++index) {
        const EntityId entity = placed[index].collider.entity;
        if (!entity) continue;
        if (entity.index >= first_of.size()) first_of.resize(entity.index + 1, no_index);
        placed[index].next = std::exchange(first_of[entity.index], index);
    }
}

void Space::Group::build() {
    std::erase_if(placed, [](const Placed& each) { return !each.present; });
    bounds = {};
    for (const Placed& each : placed) bounds.include(each.bounds);
    center = placed.empty() ? dvec3(0) : bounds.center();
    std::vector<IndexedBox> boxes;
    for (std::uint32_t index = 0; index < placed.size(); ++index) {
        const Bounds box = narrowed(placed[index].bounds.moved(-center));
        boxes.push_back({box.low, index, box.high});
    }
    tree = build_box_tree(std::move(boxes), 1);
    std::vector<Placed> in_order;
    in_order.reserve(placed.size());
    for (std::uint32_t leaf = 0; leaf < tree.leaves.size(); ++leaf)
        in_order.push_back(std::move(placed[tree.boxes_in(leaf)[0]]));
    placed = std::move(in_order);
    link();
}

float Space::Group::refit() {
    return refit_box_tree(tree, [&](std::uint32_t leaf) {
        return placed[leaf].present ? narrowed(placed[leaf].bounds.moved(-center)) : Bounds{vec3(0), vec3(0)};
    });
}

void Space::Group::visit(const WorldBounds& wanted, FunctionRef<void(const Placed&)> visit) const {
    if (placed.empty()) return;
    visit_leaves(tree, narrowed(wanted.moved(-center)), [&](std::uint32_t leaf) {
        if (placed[leaf].present) visit(placed[leaf]);
    });
}

Space::Space(std::vector<Collider> colliders) {
    still_.placed.reserve(colliders.size());
    for (Collider& collider : colliders) (collider.body ? moving_ : still_).add(std::exchange(collider, {}));
    still_.build();
    added_ = true;
    commit();
}

void Space::replace(EntityId entity, std::span<const Collider> colliders) {
    // Most changes to an entity leave its shape alone.
    for (Group* group : {&still_, &moving_}) {
        std::size_t same = 0;
        std::size_t count = 0;
        for (std::uint32_t i = group->first(entity); i != no_index; i = group->placed[i].next, ++count) {
            const Placed& placed = group->placed[i];
            same += std::ranges::any_of(colliders, [&](const Collider& other) {
                const Collider& own = placed.collider;
                return placed.present && own.mesh == other.mesh && own.local == other.local && own.body == other.body &&
                       own.whole == other.whole && own.tag == other.tag &&
                       (group == &moving_ || own.transform == other.transform);
            });
        }
        if (same != count || same != colliders.size() || same == 0) continue;
        if (group == &still_ || move(entity, colliders[0].transform * inverse_affine(invertible(colliders[0].local))))
            return;
    }
    for (Group* group : {&still_, &moving_}) {
        const std::uint32_t first = group->first(entity);
        for (std::uint32_t i = first; i != no_index; i = group->placed[i].next) {
            disturb(group->placed[i]);
            group->placed[i].present = false;
        }
        if (first != no_index) group->first_of[entity.index] = no_index;
    }
    for (const Collider& collider : colliders) {
        moving_.add(collider);
        if (!moving_.placed.empty()) disturb(moving_.placed.back());
        added_ = true;
    }
}

bool Space::move(EntityId entity, const dmat4& transform) {
    const std::uint32_t first = moving_.first(entity);
    for (std::uint32_t i = first; i != no_index; i = moving_.placed[i].next) {
        Placed& placed = moving_.placed[i];
        disturb(placed);
        placed.place(transform * placed.collider.local);
        disturb(placed);
        moved_ = true;
    }
    return first != no_index;
}

void Space::commit() {
    constexpr float slack = 1.5f;  // How much looser than new a refitted tree may become.
    if (added_ || (moved_ && moving_.refit() > built_area_ * slack)) {
        moving_.build();
        built_area_ = moving_.refit();
    }
    if (added_ || moved_ || !twins_.empty()) find_twins();
    added_ = moved_ = false;
}

void Space::disturb(const Placed& placed) {
    if (disturbed_ && placed.present && !placed.collider.body) disturbed_->push_back(placed.bounds);
}

void Space::take_disturbed(FunctionRef<void(const WorldBounds&)> visit) {
    if (!disturbed_) disturbed_.emplace();
    for (const WorldBounds& bounds : *disturbed_) visit(bounds);
    disturbed_->clear();
}

std::optional<RayHit> Space::cast_here(const Ray& ray, const Sight& sight) const {
    TriangleHit nearest{ray.reach, {}};
    const Placed* struck = nullptr;
    const auto try_collider = [&](const Placed& placed) {
        if (!placed.present || !sight.sees(placed.collider)) return nearest.t;
        const LocalRay local{transform_point(placed.to_local, ray.origin),
                             dmat3(placed.to_local) * dvec3(ray.direction), nearest.t};
        const std::optional<TriangleHit> hit = cast_ray(*placed.collider.mesh, local);
        if (hit && (placed.cut == no_index ||
                    openings_[placed.cut].height_of(ray.origin + dvec3(ray.direction * hit->t)) >= 0)) {
            nearest = *hit;
            struck = &placed;
        }
        return nearest.t;
    };
    for (const Group* group : {&still_, &moving_}) {
        if (group->placed.empty() || (group == &moving_ && !sight.moving)) continue;
        if (group->placed.size() == 1) {
            try_collider(group->placed[0]);  // A level is often one model.
        } else {
            visit_leaves(group->tree, LocalRay{ray.origin - group->center, ray.direction, nearest.t},
                         [&](std::uint32_t leaf) { return try_collider(group->placed[leaf]); });
        }
    }
    for (const Placed& twin : sight.moving ? std::span(twins_) : std::span<const Placed>()) try_collider(twin);
    if (struck == nullptr) return std::nullopt;

    const vec3 normal = direction_or(dvec3(nearest.normal) * dmat3(struck->to_local), dvec3(-ray.direction));
    const bool front = glm::dot(normal, ray.direction) <= 0;
    return RayHit{nearest.t,
                  ray.origin + dvec3(ray.direction) * double{nearest.t},
                  front ? normal : -normal,
                  front,
                  struck->collider.entity,
                  nearest.slot,
                  struck->collider.mesh.get()};
}

void Space::emit(const Placed& placed, const dvec3& origin, const WorldBounds& wanted, GatherVisit visit) const {
    dmat4 to_origin = placed.collider.transform;
    to_origin[3] -= dvec4(origin, 0);
    visit_triangles(*placed.collider.mesh, narrowed(transformed(wanted, placed.to_local)), [&](const Triangle& t) {
        const Triangle triangle{transform_point(to_origin, t[0]), transform_point(to_origin, t[1]),
                                transform_point(to_origin, t[2])};
        if (placed.cut == no_index) return visit(triangle, placed.collider);
        keep_front(openings_[placed.cut], origin, triangle,
                   [&](const Triangle& piece) { visit(piece, placed.collider); });
    });
}

void Space::gather_here(const dvec3& origin, const Bounds& bounds, GatherVisit visit, const Sight& sight) const {
    const WorldBounds wanted = widened(bounds).moved(origin);
    const auto emit_seen = [&](const Placed& placed) {
        if (sight.sees(placed.collider)) emit(placed, origin, wanted, visit);
    };
    for (const Group* group : {&still_, &moving_}) {
        if (group == &moving_ && !sight.moving) continue;
        if (!sight.only) group->visit(wanted, emit_seen);
        for (std::uint32_t i = sight.only ? group->first(sight.only) : no_index; i != no_index;
             i = group->placed[i].next) {
            if (group->placed[i].present) emit_seen(group->placed[i]);
        }
    }
}

void Space::visit_moving(const WorldBounds& bounds, FunctionRef<void(const Collider&)> visit) const {
    moving_.visit(bounds, [&](const Placed& placed) { visit(placed.collider); });
}

}  // namespace firsthand
