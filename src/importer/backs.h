#pragma once

#include <optional>

#include "importer/raw_model.h"
#include "physics/triangle_tree.h"

// Most formats do not say whether a face's back should show, so it is drawn. That can double a level's cost for
// nothing, and this finds the backs that nobody could see.
namespace firsthand {

struct Shells {
    std::vector<std::uint32_t> closed;  // The indices of shapes whose backs face the inside of something solid.
    std::vector<std::uint32_t> open;
    Bounds hollow;  // Around the closed shapes that an eye could be in.
};

// `solid` is the opaque triangles of the surface's whole mesh, if that is large enough to be worth testing with rays.
[[nodiscard]] Shells find_shells(const RawSurface& surface, const std::optional<TriangleTree>& solid);

}  // namespace firsthand
