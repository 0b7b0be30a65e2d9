#pragma once

#include <span>
#include <string>

#include "physics/triangle.h"

// One square of a navmesh, by Recast.
namespace firsthand {

// Who is to walk on it.
struct WalkerSize {
    float radius = 0.35f;  // m.
    float height = 1.8f;
    float step = 0.4f;
    float max_slope = 46;  // Degrees.

    auto operator<=>(const WalkerSize&) const = default;

    // m. Any coarser, and a doorway that has room would be closed.
    [[nodiscard]] float cell() const { return radius / 3.3f; }
    [[nodiscard]] float tile() const { return cell() * tile_cells; }
    [[nodiscard]] float border() const { return cell() * border_cells; }

    static constexpr int tile_cells = 120;
    static constexpr int border_cells = 6;
};

// Detour's data for the tile at `place`, from all the triangles over it and its border. Empty if it has no floor.
[[nodiscard]] std::string build_tile(std::span<const Triangle> triangles, ivec2 place, const WalkerSize& size);

}  // namespace firsthand
