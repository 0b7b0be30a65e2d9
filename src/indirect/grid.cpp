#include "indirect/grid.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr double most_cells = 36'000;
constexpr double most_along_an_axis = 160;
constexpr ivec3 window{40, 22, 40};  // Cells of a grid that follows the eye.
constexpr int stride = 4;            // Cells that such a grid moves by.

// People build on round numbers, and a probe that lies in a wall's face sees both sides of it.
constexpr dvec3 off_round{0.371, 0.437, 0.293};

dvec3 cells_across(const WorldBounds& level, double spacing) {
    return glm::ceil(level.size() / spacing) + dvec3(2, 4, 2);  // With room above for whatever stands on top.
}

bool fits(const WorldBounds& level, double spacing) {
    const dvec3 cells = cells_across(level, spacing);
    return cells.x * cells.y * cells.z <= most_cells && largest(cells) <= most_along_an_axis;
}

Grid grid_at(const WorldBounds& level, double spacing, const dvec3& eye) {
    Grid grid{spacing, level.low + (off_round - 1.0) * spacing};
    const dvec3 across = glm::min(cells_across(level, spacing), 1e9);
    grid.cells = fits(level, spacing) ? ivec3(across) : glm::min(ivec3(across), window);
    const dvec3 centred = glm::round((grid.local(eye) - dvec3(grid.cells) / 2.0) / double{stride}) * double{stride};
    grid.first = glm::clamp(centred, dvec3(0), across - dvec3(grid.cells));
    grid.reaches_low = glm::equal(grid.first, ivec3(0));
    grid.reaches_high = glm::equal(grid.first + grid.cells, ivec3(across));
    return grid;
}

double spacing_of(const WorldBounds& level, std::size_t grid) {
    if (grid == 0) return volume_of(glm::min(cells_across(level, 0.5), 1e3)) <= most_cells / 4 ? 0.5 : 1;
    double spacing = 4;
    while (grid + 1 == most_grids && !fits(level, spacing)) spacing *= 2;
    return spacing;
}

}  // namespace

double Grid::room_around(const dvec3& point) const {
    const dvec3 below = glm::mix(local(point), dvec3(infinity), reaches_low);
    const dvec3 above = glm::mix(dvec3(cells) - local(point), dvec3(infinity), reaches_high);
    return -largest(-glm::min(below, above)) * spacing;
}

std::size_t grid_count(const WorldBounds& level) {
    std::size_t count = 1;
    while (!fits(level, spacing_of(level, count - 1))) ++count;
    return count;
}

std::vector<Grid> grids_for(const WorldBounds& level, const dvec3& eye, std::span<const dvec3> exits) {
    constexpr std::size_t most_finest = 3;
    constexpr double enough_room = 6;  // m.
    std::vector grids{grid_at(level, spacing_of(level, 0), eye)};
    for (const dvec3& exit : exits) {
        const auto serves = [&](const Grid& grid) { return grid.room_around(exit) >= enough_room; };
        if (grids.size() < most_finest && std::ranges::none_of(grids, serves))
            grids.push_back(grid_at(level, grids[0].spacing, exit));
    }
    for (std::size_t i = 1; i < grid_count(level); ++i) grids.push_back(grid_at(level, spacing_of(level, i), eye));
    return grids;
}

}  // namespace firsthand
