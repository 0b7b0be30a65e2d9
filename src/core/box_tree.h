#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bounds.h"
#include "core/function_ref.h"

namespace firsthand {

// How many boxes or triangles one SIMD test covers.
inline constexpr std::size_t lane_count = 8;
using Lanes = std::array<float, lane_count>;

// An eight-way bounding-volume tree over any list of boxes. Collision and culling both walk it.
struct BoxTree {
    static constexpr std::uint32_t leaf_bit = 1U << 31;
    static constexpr std::size_t deepest = 64;  // The builder never goes deeper, so a walk's stack has a fixed size.

    // Children fill the lanes from 0. An unused lane holds an empty box, which every test rejects.
    struct alignas(32) Node {
        std::array<Lanes, 6> planes;                     // Low x, y and z, then high x, y and z.
        std::array<std::uint32_t, lane_count> children;  // An index into `nodes`, or leaf_bit and one into `leaves`.

        [[nodiscard]] Bounds bounds(std::size_t lane) const {
            return {{planes[0][lane], planes[1][lane], planes[2][lane]},
                    {planes[3][lane], planes[4][lane], planes[5][lane]}};
        }
    };

    struct Leaf {
        std::uint32_t first;  // Into `order`.
        std::uint32_t count;
    };

    std::vector<Node> nodes;  // The root is first. Empty if there are no boxes.
    std::vector<Leaf> leaves;
    std::vector<std::uint32_t> order;  // The boxes' indices, grouped by leaf.
    Bounds bounds;

    [[nodiscard]] std::span<const std::uint32_t> boxes_in(std::uint32_t leaf) const {
        return std::span(order).subspan(leaves[leaf].first, leaves[leaf].count);
    }
};

// A box on its way into a tree, padded so that each corner is one SIMD load.
struct alignas(16) IndexedBox {
    vec3 low;
    std::uint32_t index;
    vec3 high;
    std::uint32_t unused = 0;
};

// Builds by the surface-area heuristic. The boxes must be finite. Equal input gives an equal tree.
[[nodiscard]] BoxTree build_box_tree(std::vector<IndexedBox> boxes, std::uint32_t leaf_size);

// Fits the nodes to leaves that have moved. Returns the sum of their areas, which is what a query's cost follows.
float refit_box_tree(BoxTree& tree, FunctionRef<Bounds(std::uint32_t leaf)> bounds_of);

}  // namespace firsthand
