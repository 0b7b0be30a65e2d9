#pragma once

#include <array>

#include "indirect/grid.h"
#include "indirect/light_scene.h"

namespace firsthand {

// Which of a cell's eight probes each part of it can see. Up to three planes cut the cell along its walls, and each
// part is lit by its own probes alone. That is what keeps light from passing through a wall thinner than a cell.
struct Cell {
    using Plane =
        glm::vec<4, std::int8_t>;  // For a point p from the cell's centre, in cells: is dot(xyz, p) + w above 0?

    std::array<Plane, 3> planes{};
    std::uint8_t plane_count = 0;
    std::array<std::uint8_t, 8> sees{255};  // For each part, a bit for each corner.

    // The tip of a room's corner may see none of them. It borrows a probe from the 4×4×4 around the cell.
    std::array<std::uint8_t, 8> borrows{};
    [[nodiscard]] static ivec3 offset_of(std::uint8_t borrowed) { return place_in(ivec3(4), borrowed) - 1; }

    // `point` is from 0 to 1 on each axis. Bit i of the result is the side of plane i.
    [[nodiscard]] unsigned part_at(const vec3& point) const;
};

// How far off a surface, in cells, its light is looked up. shaders/ambient.glsl uses the same.
inline constexpr float surface_offset = 0.03f;

// `is_usable` says whether there is a probe, and not a buried one, at an offset from the cell's lowest corner.
[[nodiscard]] Cell survey_cell(const LightScene& scene, const Grid& grid, const ivec3& at,
                               FunctionRef<bool(const ivec3&)> is_usable);

}  // namespace firsthand
