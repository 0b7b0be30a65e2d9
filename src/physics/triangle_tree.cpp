#include "physics/triangle_tree.h"

#include <hwy/cache_control.h>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/triangle_tree.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace firsthand::HWY_NAMESPACE {
namespace {

constexpr std::size_t stack_size = BoxTree::deepest * lane_count;

// A ray, ready to be tested against eight boxes at once.
class SlabTest {
public:
    HWY_INLINE explicit SlabTest(const LocalRay& ray) : origin_(splat(ray.origin)) {
        vec3 inverse;
        for (int axis = 0; axis < 3; ++axis) {
            const float step = ray.direction[axis];
            inverse[axis] = 1 / (std::abs(step) < 1e-20f ? 1e-20f : step);
            near_[axis] = inverse[axis] < 0 ? axis + 3 : axis;
            far_[axis] = inverse[axis] < 0 ? axis : axis + 3;
        }
        inverse_ = splat(inverse);
        far_inverse_ = splat(inverse * 1.000001f);
        // A ray along a box's face must count as inside it, so the far planes are a hair further out.
        far_origin_ = splat(ray.origin - glm::sign(inverse) * (glm::abs(ray.origin) * 4e-7f + 1e-6f));
    }

    // One bit for each child that the ray enters within `reach`, and where it does.
    HWY_INLINE unsigned operator()(const BoxTree::Node& node, float reach, Lanes& entries) const {
        unsigned entered = 0;
        for (std::size_t i = 0; i < lane_count; i += lane_step) {
            const Points near = (planes(node, near_, i) - origin_) * inverse_;
            const Points far = (planes(node, far_, i) - far_origin_) * far_inverse_;
            const Floats entry = hn::Max(hn::Max(near.x, near.y), hn::Max(near.z, splat(0)));
            const Floats exit = hn::Min(hn::Min(far.x, far.y), hn::Min(far.z, splat(reach)));
            store(entry, entries, i);
            entered |= bits(entry <= exit) << i;
        }
        return entered;
    }

private:
    using Sides = std::array<int, 3>;

    static HWY_INLINE Points planes(const BoxTree::Node& node, const Sides& sides, std::size_t i) {
        return {load(node.planes[sides[0]], i), load(node.planes[sides[1]], i), load(node.planes[sides[2]], i)};
    }

    Points origin_;
    Points far_origin_;
    Points inverse_;
    Points far_inverse_;
    Sides near_{};
    Sides far_{};
};

template <class T>
HWY_INLINE void prefetch(const T& value) {
    for (std::size_t byte = 0; byte < sizeof value; byte += 64)
        hwy::Prefetch(reinterpret_cast<const char*>(&value) + byte);
}

// The children that a ray has entered and not yet visited, with the nearest on top.
class RayStack {
public:
    // Returns the nearest of the lanes in `entered`, and keeps the others. `expect` is told of each that it keeps.
    template <class Expect>
    HWY_INLINE std::uint32_t enter(const BoxTree::Node& node, unsigned entered, const Lanes& entries,
                                   const Expect& expect) {
        const int first = std::countr_zero(entered);
        Pending nearest{node.children[first], entries[first]};
        const std::size_t floor = size_;
        while ((entered &= entered - 1) != 0) {
            const int lane = std::countr_zero(entered);
            Pending other{node.children[lane], entries[lane]};
            expect(other.child);
            if (other.entry < nearest.entry) std::swap(other, nearest);
            std::size_t at = size_++;
            for (; at > floor && stack_[at - 1].entry < other.entry; --at) stack_[at] = stack_[at - 1];
            stack_[at] = other;
        }
        return nearest.child;
    }

    // Returns false if none is left within reach.
    HWY_INLINE bool pop(float reach, std::uint32_t& child) {
        do {
            if (size_ == 0) return false;
        } while (stack_[--size_].entry > reach);
        child = stack_[size_].child;
        return true;
    }

private:
    struct Pending {
        std::uint32_t child;
        float entry;
    };

    std::array<Pending, stack_size> stack_;
    std::size_t size_ = 0;
};

// `expect_leaf` is told of a leaf as soon as it is likely to be visited. A large tree's cost is its cache misses.
template <class Expect, class Visit>
HWY_INLINE void walk_ray(const BoxTree& tree, const LocalRay& ray, const Expect& expect_leaf, const Visit& visit) {
    if (tree.nodes.empty()) return;
    const auto expect = [&](std::uint32_t child) HWY_ATTR {
        (child & BoxTree::leaf_bit) != 0 ? expect_leaf(child & ~BoxTree::leaf_bit) : prefetch(tree.nodes[child]);
    };
    const SlabTest slabs(ray);
    RayStack stack;
    float reach = ray.reach;
    for (std::uint32_t child = 0;;) {
        Lanes entries;
        if ((child & BoxTree::leaf_bit) != 0) {
            expect(child);
            reach = visit(child & ~BoxTree::leaf_bit);
        } else if (const unsigned entered = slabs(tree.nodes[child], reach, entries); entered != 0) {
            child = stack.enter(tree.nodes[child], entered, entries, expect);
            continue;
        }
        if (!stack.pop(reach, child)) return;
    }
}

template <class Visit>
HWY_INLINE void walk_bounds(const BoxTree& tree, const Bounds& bounds, const Visit& visit) {
    if (tree.nodes.empty()) return;
    std::array<std::uint32_t, stack_size> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
        const std::uint32_t child = stack[--size];
        if ((child & BoxTree::leaf_bit) != 0) {
            visit(child & ~BoxTree::leaf_bit);
            continue;
        }
        const auto& [planes, children] = tree.nodes[child];
        unsigned touched = 0;
        for (std::size_t i = 0; i < lane_count; i += lane_step) {
            const Points low{load(planes[0], i), load(planes[1], i), load(planes[2], i)};
            const Points high{load(planes[3], i), load(planes[4], i), load(planes[5], i)};
            touched |= bits(overlap(low, high, bounds)) << i;
        }
        for (; touched != 0; touched &= touched - 1) stack[size++] = children[std::countr_zero(touched)];
    }
}

// A ray, ready to be tested against eight triangles at once, by Woop, Benthin and Wald's watertight method: shear
// the space so that the ray runs along z, and the rest is in two dimensions.
class TriangleTest {
public:
    HWY_INLINE explicit TriangleTest(const LocalRay& ray) {
        const int z = largest_axis(glm::abs(ray.direction));
        axes_ = {(z + 1) % 3, (z + 2) % 3, z};
        origin_ = splat({ray.origin[axes_[0]], ray.origin[axes_[1]], ray.origin[z]});
        shear_ = splat(vec3(ray.direction[axes_[0]], ray.direction[axes_[1]], 1) / ray.direction[z]);
    }

    // One bit for each triangle that the ray meets within `reach`, and where it does.
    HWY_INLINE unsigned operator()(const TrianglePacket& packet, float reach, Lanes& distances) const {
        unsigned met = 0;
        for (std::size_t i = 0; i < lane_count; i += lane_step) {
            const Points a = sheared(packet.corners[0], i);
            const Points b = sheared(packet.corners[1], i);
            const Points c = sheared(packet.corners[2], i);
            // Which side of each edge the ray passes. Swapping an edge's ends exactly negates this, so there are no
            // gaps.
            const Floats u = a.x * b.y - a.y * b.x;
            const Floats v = b.x * c.y - b.y * c.x;
            const Floats w = c.x * a.y - c.y * a.x;
            const Floats least = hn::Min(u, hn::Min(v, w));
            const Floats most = hn::Max(u, hn::Max(v, w));
            const Mask inside = hn::Or(least >= splat(0), most <= splat(0));
            const Floats t = (v * a.z + w * b.z + u * c.z) * shear_.z / (u + v + w);  // NaN if it is seen edge on.
            store(t, distances, i);
            met |= bits(hn::And(inside, hn::And(t >= splat(0), t <= splat(reach)))) << i;
        }
        return met;
    }

private:
    [[nodiscard]] HWY_INLINE Points sheared(const std::array<Lanes, 3>& corner, std::size_t i) const {
        const Points p =
            Points{load(corner[axes_[0]], i), load(corner[axes_[1]], i), load(corner[axes_[2]], i)} - origin_;
        return {p.x - shear_.x * p.z, p.y - shear_.y * p.z, p.z};
    }

    Points origin_;
    Points shear_;
    std::array<int, 3> axes_{};
};

}  // namespace

std::optional<TriangleHit> nearest_triangle(const TriangleTree& tree, const LocalRay& ray) {
    float reach = ray.reach;
    const TrianglePacket* hit_packet = nullptr;
    int hit_lane = 0;
    const TriangleTest triangles(ray);
    const auto expect_leaf = [&](std::uint32_t leaf) HWY_ATTR { prefetch(tree.packets[leaf]); };
    walk_ray(tree.boxes, ray, expect_leaf, [&](std::uint32_t leaf) HWY_ATTR {
        Lanes distances{};
        for (unsigned met = triangles(tree.packets[leaf], reach, distances); met != 0; met &= met - 1) {
            const int lane = std::countr_zero(met);
            if (distances[lane] > reach) continue;
            reach = distances[lane];
            hit_packet = &tree.packets[leaf];
            hit_lane = lane;
        }
        return reach;
    });
    if (hit_packet == nullptr) return std::nullopt;
    const auto [a, b, c] = hit_packet->get(hit_lane);
    return TriangleHit{reach, glm::cross(b - a, c - a),
                       static_cast<std::uint32_t>((hit_packet - tree.packets.data()) * lane_count + hit_lane)};
}

void triangles_in(const TriangleTree& tree, const Bounds& bounds, FunctionRef<void(const Triangle&)> visit) {
    walk_bounds(tree.boxes, bounds, [&](std::uint32_t leaf) HWY_ATTR {
        const TrianglePacket& packet = tree.packets[leaf];
        unsigned touched = 0;
        for (std::size_t i = 0; i < lane_count; i += lane_step) {
            const Points a = load(packet.corners[0], i);
            const Points b = load(packet.corners[1], i);
            const Points c = load(packet.corners[2], i);
            touched |= bits(overlap(lowest(a, lowest(b, c)), highest(a, highest(b, c)), bounds)) << i;
        }
        touched &= (1U << tree.boxes.leaves[leaf].count) - 1;
        for (; touched != 0; touched &= touched - 1) visit(packet.get(std::countr_zero(touched)));
    });
}

void leaves_on(const BoxTree& tree, const LocalRay& ray, FunctionRef<float(std::uint32_t)> visit) {
    walk_ray(tree, ray, [](std::uint32_t) {}, visit);
}

void leaves_in(const BoxTree& tree, const Bounds& bounds, FunctionRef<void(std::uint32_t)> visit) {
    walk_bounds(tree, bounds, visit);
}

}  // namespace firsthand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firsthand {

HWY_EXPORT(nearest_triangle);
HWY_EXPORT(triangles_in);
HWY_EXPORT(leaves_on);
HWY_EXPORT(leaves_in);

TriangleTree build_triangle_tree(std::span<const vec3> positions, std::span<const std::uint32_t> indices) {
    const auto triangle = [&](std::size_t index) {
        return Triangle{positions[indices[3 * index]], positions[indices[3 * index + 1]],
                        positions[indices[3 * index + 2]]};
    };
    std::vector<IndexedBox> boxes;
    boxes.reserve(indices.size() / 3);
    for (std::uint32_t index = 0; index < indices.size() / 3; ++index) {
        const auto [a, b, c] = triangle(index);
        boxes.push_back({glm::min(a, glm::min(b, c)), index, glm::max(a, glm::max(b, c))});
    }

    TriangleTree tree{build_box_tree(std::move(boxes), lane_count)};
    tree.packets.reserve(tree.boxes.leaves.size());
    for (std::uint32_t leaf = 0; leaf < tree.boxes.leaves.size(); ++leaf) {
        const std::span<const std::uint32_t> members = tree.boxes.boxes_in(leaf);
        TrianglePacket& packet = tree.packets.emplace_back();
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            packet.set(lane, triangle(members[std::min(lane, members.size() - 1)]));
        }
    }
    return tree;
}

std::optional<TriangleHit> cast_ray(const TriangleTree& tree, const LocalRay& ray) {
    return HWY_DYNAMIC_DISPATCH(nearest_triangle)(tree, ray);
}

void visit_triangles(const TriangleTree& tree, const Bounds& bounds, FunctionRef<void(const Triangle&)> visit) {
    HWY_DYNAMIC_DISPATCH(triangles_in)(tree, bounds, visit);
}

void visit_leaves(const BoxTree& tree, const LocalRay& ray, FunctionRef<float(std::uint32_t)> visit) {
    HWY_DYNAMIC_DISPATCH(leaves_on)(tree, ray, visit);
}

void visit_leaves(const BoxTree& tree, const Bounds& bounds, FunctionRef<void(std::uint32_t)> visit) {
    HWY_DYNAMIC_DISPATCH(leaves_in)(tree, bounds, visit);
}

}  // namespace firsthand
#endif
