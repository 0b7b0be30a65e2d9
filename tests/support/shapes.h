#pragma once

#include <functional>
#include <string>

#include "core/math.h"

// OBJ text and scene text for tests to stand on and look at.
namespace firsthand::test {

// A square of side 2 around the origin that faces +Z, with the whole of a texture upright on it.
inline const std::string square_obj =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

// A sheet of cells × cells quads, whose points are shape(u, v) for u and v from 0 to 1.
[[nodiscard]] std::string sheet_obj(int cells, const std::function<dvec3(double, double)>& shape);

[[nodiscard]] std::string ball_obj(int cells);

[[nodiscard]] std::string box_block(const dvec3& position, const dvec3& size, const dvec3& rotation = dvec3(0));

// A slab that rises toward -Z, with its top through the origin.
[[nodiscard]] std::string slope_block(double degrees);

// Boxes of all sizes, turned every way, inside four walls.
[[nodiscard]] std::string rubble_scene(std::uint64_t seed, const dvec3& origin = dvec3(0));

}  // namespace firsthand::test
