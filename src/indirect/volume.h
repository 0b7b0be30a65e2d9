#pragma once

#include "indirect/field.h"

namespace firsthand {

// A light field laid out as two 3D textures, which shaders/ambient.glsl reads for any point, still or moving.
class LightVolume {
public:
    static constexpr int bricks_a_row = 256;

    struct CellTexel {
        std::array<Cell::Plane, 3> planes;
        std::uint32_t first_brick;  // Each of the cell's parts has one.
    };

    // The same light everywhere, for until it has been measured.
    LightVolume(const Lighting& lighting, std::size_t grid_count);

    explicit LightVolume(const LightField& field);

    // On the CPU, as the shader finds it.
    [[nodiscard]] Ambience at(const dvec3& position) const;

    // Into `grids`, finest first: of each spacing, the one that has the most room around a point.
    [[nodiscard]] std::vector<std::size_t> grids_around(const dvec3& point) const;

    std::vector<Grid> grids;
    ivec3 cells_size{0};  // The grids are stacked along z.
    std::vector<CellTexel> cells;

    // A brick holds the light at a cell's corners for one part of it, as three blocks of 2×2×2 half-float texels.
    ivec3 bricks_size{0};
    std::vector<std::uint64_t> bricks;

private:
    void add_brick(std::uint32_t index, const std::array<Ambience, 8>& corners);

    LightField field_;  // With its probes smoothed.
};

}  // namespace firsthand
