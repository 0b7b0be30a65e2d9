#pragma once

#include <array>

#include "core/box_tree.h"

namespace firsthand {

// Solid from both sides. Its front is the side from which the corners run anticlockwise.
using Triangle = std::array<vec3, 3>;

// Eight triangles, laid out for SIMD. Unused lanes repeat a used one, so that no test needs a mask.
struct alignas(32) TrianglePacket {
    std::array<std::array<Lanes, 3>, 3> corners;  // By corner, axis and lane.

    void set(std::size_t lane, const Triangle& triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            for (int axis = 0; axis < 3; ++axis) corners[corner][axis][lane] = triangle[corner][axis];
        }
    }

    [[nodiscard]] Triangle get(std::size_t lane) const {
        const auto corner = [&](int i) { return vec3(corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]); };
        return {corner(0), corner(1), corner(2)};
    }
};

}  // namespace firsthand
