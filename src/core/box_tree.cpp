#include "core/box_tree.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace firsthand {
namespace {

// The compiler's own four-float vector. Every CPU's baseline has one, so this needs no dispatch.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int __attribute__((vector_size(16)));

struct Extent {
    Float4 low{infinity, infinity, infinity, infinity};
    Float4 high = -low;

    static Extent of(const IndexedBox& box) {
        Int4 low_bits;
        Float4 high;
        std::memcpy(&low_bits, &box, sizeof low_bits);
        std::memcpy(&high, reinterpret_cast<const char*>(&box) + offsetof(IndexedBox, high), sizeof high);
        // The index in the last lane would read as a denormal, which some CPUs handle slowly.
        return {reinterpret_cast<Float4>(low_bits & Int4{-1, -1, -1, 0}), high};
    }

    void include(const Extent& other) {
        low = low < other.low ? low : other.low;
        high = high > other.high ? high : other.high;
    }

    // Twice the centre: only its order matters.
    [[nodiscard]] Float4 middle() const { return low + high; }

    [[nodiscard]] float half_area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + size[2] * (size[0] + size[1]);
    }
};

struct Range {
    std::span<IndexedBox> boxes;
    Extent extent;
};

Range measure(std::span<IndexedBox> boxes) {
    Range range{boxes};
    for (const IndexedBox& box : boxes) range.extent.include(Extent::of(box));
    return range;
}

// Boxes whose middle is below `at` on `axis` go left.
struct Cut {
    int axis = -1;
    float at = 0;
};

// Drops a sample of the boxes into bins on all three axes, and picks the cheapest cut between two bins.
template <int BinCount>
Cut choose_cut(std::span<const IndexedBox> boxes, std::size_t stride, std::uint32_t leaf_size) {
    Extent middles;
    for (std::size_t i = 0; i < boxes.size(); i += stride) {
        const Float4 middle = Extent::of(boxes[i]).middle();
        middles.include({middle, middle});
    }
    const Float4 spread = middles.high - middles.low;
    const Float4 scale = spread > 1e-30f ? (BinCount - 0.01f) / spread : Float4{};

    std::array<std::array<Extent, BinCount>, 3> extents;
    std::array<std::array<std::uint32_t, BinCount>, 3> counts{};
    for (std::size_t i = 0; i < boxes.size(); i += stride) {
        const Extent extent = Extent::of(boxes[i]);
        const Int4 bin = __builtin_convertvector((extent.middle() - middles.low) * scale, Int4);
        for (int axis = 0; axis < 3; ++axis) {
            extents[axis][bin[axis]].include(extent);
            ++counts[axis][bin[axis]];
        }
    }

    // A leaf costs the same however full it is, so the count that matters is of whole leaves.
    const int leaf_shift = stride == 1 ? std::countr_zero(leaf_size) : 0;
    const auto cost = [&](const Extent& extent, std::uint32_t count) {
        return extent.half_area() * static_cast<float>((count + (1U << leaf_shift) - 1) >> leaf_shift);
    };
    Cut best;
    float best_cost = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] == 0) continue;
        std::array<float, BinCount> right_costs{};
        Extent side;
        std::uint32_t count = 0;
        for (int bin = BinCount - 1; bin > 0; --bin) {
            side.include(extents[axis][bin]);
            right_costs[bin] = cost(side, count += counts[axis][bin]);
        }
        side = {};
        count = 0;
        int best_bin = 0;
        for (int bin = 1; bin < BinCount; ++bin) {
            side.include(extents[axis][bin - 1]);
            const float total = cost(side, count += counts[axis][bin - 1]) + right_costs[bin];
            best_bin = total < best_cost ? bin : best_bin;
            best_cost = std::min(best_cost, total);
        }
        if (best_bin > 0) best = {axis, middles.low[axis] + static_cast<float>(best_bin) / scale[axis]};
    }
    return best;
}

// Returns how many boxes went left. It has no branch, since one would be mispredicted half of the time.
std::size_t partition(std::span<IndexedBox> boxes, const Cut& cut) {
    std::size_t left = 0;
    for (IndexedBox& box : boxes) {
        const bool goes_left = (&box.low.x)[cut.axis] + (&box.high.x)[cut.axis] < cut.at;
        std::swap(box, boxes[left]);
        left += goes_left ? 1 : 0;
    }
    return left;
}

class Builder {
public:
    Builder(std::span<IndexedBox> boxes, std::uint32_t leaf_size, BoxTree& tree)
        : first_(boxes.data()), leaf_size_(leaf_size), tree_(tree) {}

    std::uint32_t add_node(const Range& whole, std::size_t depth) {
        std::array<Range, lane_count> ranges{whole};
        std::size_t count = 1;
        for (; count < lane_count; ++count) {
            Range* widest = widest_divisible(std::span(ranges).first(count));
            if (widest == nullptr) break;
            const std::span<IndexedBox> boxes = widest->boxes;
            const std::size_t left = divide(boxes, depth);
            *widest = measure(boxes.first(left));
            ranges[count] = measure(boxes.subspan(left));
        }

        const auto index = static_cast<std::uint32_t>(tree_.nodes.size());
        tree_.nodes.emplace_back();
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const Range& range = ranges[lane];
            const std::uint32_t child = range.boxes.size() > leaf_size_ ? add_node(range, depth + 1) : add_leaf(range);
            BoxTree::Node& node = tree_.nodes[index];
            node.children[lane] = child;
            for (int axis = 0; axis < 3; ++axis) {
                node.planes[axis][lane] = range.extent.low[axis];
                node.planes[axis + 3][lane] = range.extent.high[axis];
            }
        }
        return index;
    }

private:
    // A range that would fill a node of its own is left whole unless all its leaves fit in this one. Otherwise the
    // lowest nodes, which are most of the tree, would be half empty.
    [[nodiscard]] Range* widest_divisible(std::span<Range> ranges) const {
        const std::size_t spare_lanes = lane_count - ranges.size();
        Range* widest = nullptr;
        for (Range& range : ranges) {
            const std::size_t leaves = (range.boxes.size() + leaf_size_ - 1) / leaf_size_;
            if (leaves <= 1 || (leaves <= lane_count && leaves > spare_lanes + 1)) continue;
            if (widest == nullptr || range.extent.half_area() > widest->extent.half_area()) widest = &range;
        }
        return widest;
    }

    // Orders the boxes into two groups, and returns the size of the first.
    [[nodiscard]] std::size_t divide(std::span<IndexedBox> boxes, std::size_t depth) const {
        constexpr std::size_t sample_size = 64;
        const std::size_t half = boxes.size() / 2;
        if (depth >= BoxTree::deepest / 2) return half;  // From here, halving is sure to end in time.
        const std::size_t stride =
            std::min<std::size_t>(boxes.size() / sample_size, 30) | 1;  // Odd, or it would see half of each quad.
        const Cut cut = boxes.size() <= sample_size / 2 ? choose_cut<4>(boxes, 1, leaf_size_)
                                                        : choose_cut<12>(boxes, stride, leaf_size_);
        const std::size_t left = cut.axis < 0 ? 0 : partition(boxes, cut);
        return left == 0 || left == boxes.size() ? half : left;
    }

    std::uint32_t add_leaf(const Range& range) {
        if (range.boxes.empty()) return BoxTree::leaf_bit;
        tree_.leaves.push_back(
            {static_cast<std::uint32_t>(range.boxes.data() - first_), static_cast<std::uint32_t>(range.boxes.size())});
        return BoxTree::leaf_bit | static_cast<std::uint32_t>(tree_.leaves.size() - 1);
    }

    const IndexedBox* first_;
    std::uint32_t leaf_size_;
    BoxTree& tree_;
};

}  // namespace

BoxTree build_box_tree(std::vector<IndexedBox> boxes, std::uint32_t leaf_size) {
    BoxTree tree;
    if (boxes.empty()) return tree;
    tree.leaves.reserve(boxes.size() * 3 / 2 / leaf_size);
    tree.nodes.reserve(boxes.size() / 2 / leaf_size);
    Builder(boxes, leaf_size, tree).add_node(measure(boxes), 0);
    tree.order.resize(boxes.size());
    std::ranges::transform(boxes, tree.order.begin(), &IndexedBox::index);
    for (std::size_t lane = 0; lane < lane_count; ++lane) tree.bounds.include(tree.nodes[0].bounds(lane));
    return tree;
}

float refit_box_tree(BoxTree& tree, FunctionRef<Bounds(std::uint32_t leaf)> bounds_of) {
    const auto around = [](const BoxTree::Node& node) {
        Bounds all;
        for (std::size_t lane = 0; lane < lane_count; ++lane) all.include(node.bounds(lane));
        return all;
    };
    float area = 0;
    for (std::size_t index = tree.nodes.size(); index-- > 0;) {  // Children come after their parents.
        BoxTree::Node& node = tree.nodes[index];
        for (std::size_t lane = 0; lane < lane_count && !node.bounds(lane).empty(); ++lane) {
            const std::uint32_t child = node.children[lane];
            const bool is_leaf = (child & BoxTree::leaf_bit) != 0;
            const Bounds box = is_leaf ? bounds_of(child & ~BoxTree::leaf_bit) : around(tree.nodes[child]);
            const vec3 size = box.size();
            area += size.x * size.y + size.y * size.z + size.z * size.x;
            for (int axis = 0; axis < 3; ++axis) {
                node.planes[axis][lane] = box.low[axis];
                node.planes[axis + 3][lane] = box.high[axis];
            }
        }
    }
    if (!tree.nodes.empty()) tree.bounds = around(tree.nodes[0]);
    return area;
}

}  // namespace firsthand
