#pragma once

#include "importer/patch.h"

namespace firsthand {

// Merges the patch's flat regions into convex polygons, and returns the largest few, largest first. Whole polygons
// matter because occlusion culling counts a cell as hidden only if one polygon covers all of it.
[[nodiscard]] std::vector<Occluder> find_occluders(const Patch& patch);

}  // namespace firsthand
