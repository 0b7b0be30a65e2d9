#pragma once

#include <glm/vector_relational.hpp>

#include <span>
#include <vector>

#include "core/bounds.h"

namespace firsthand {

using glm::ivec3;

// A box of cubic cells, with a probe at each corner. Its lattice is fixed in the world, so a grid that has moved
// shares probes with where it was.
struct Grid {
    double spacing = 1;
    dvec3 anchor{0};  // Where the lattice's point (0, 0, 0) is.
    ivec3 first{0};   // The lattice point of its lowest corner.
    ivec3 cells{1};
    glm::bvec3 reaches_low{true};  // On each axis, whether it reaches the level's end.
    glm::bvec3 reaches_high{true};

    [[nodiscard]] ivec3 probes() const { return cells + 1; }
    [[nodiscard]] dvec3 position(const dvec3& local) const { return anchor + (dvec3(first) + local) * spacing; }
    [[nodiscard]] dvec3 local(const dvec3& position) const { return (position - anchor) / spacing - dvec3(first); }

    // m from a point to the nearest side that is not the level's end. It is below 0 outside.
    [[nodiscard]] double room_around(const dvec3& point) const;

    bool operator==(const Grid&) const = default;
};

[[nodiscard]] inline std::size_t volume_of(const ivec3& size) {
    return static_cast<std::size_t>(size.x) * size.y * size.z;
}

[[nodiscard]] inline std::size_t index_in(const ivec3& size, const ivec3& at) {
    return (static_cast<std::size_t>(at.z) * size.y + at.y) * size.x + at.x;
}

[[nodiscard]] inline ivec3 place_in(const ivec3& size, std::size_t index) {
    return {index % size.x, index / size.x % size.y, index / size.x / size.y};
}

[[nodiscard]] inline bool is_in(const ivec3& size, const ivec3& at) {
    return glm::all(glm::greaterThanEqual(at, ivec3(0))) && glm::all(glm::lessThan(at, size));
}

// Of a cell's eight corners: bit 0 is x, bit 1 is y and bit 2 is z.
[[nodiscard]] inline ivec3 corner_offset(int corner) {
    return {corner & 1, (corner >> 1) & 1, corner >> 2};
}

inline constexpr std::size_t most_grids = 3;

[[nodiscard]] std::size_t grid_count(const WorldBounds& level);

// Finest first. A small level has one grid. A large one has finer ones that follow the eye, and their number does
// not depend on where it is. Up to two of the portals' `exits` that the finest does not serve get another like it.
[[nodiscard]] std::vector<Grid> grids_for(const WorldBounds& level, const dvec3& eye,
                                          std::span<const dvec3> exits = {});

}  // namespace firsthand
