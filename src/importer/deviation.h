#pragma once

#include "importer/patch.h"

namespace firsthand {

// How far `simple`, a list of the patch's indices, strays from the patch, in the mesh's units. The simplifier's own
// figure is an average over positions alone. This is the worst case over the patch's vertices and the simple
// triangles' middles, and it counts a slid texture, a lost colour and a turned normal too.
[[nodiscard]] float deviation(const Patch& patch, std::span<const std::uint32_t> simple, bool textured);

}  // namespace firsthand
