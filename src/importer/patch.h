#pragma once

#include <span>

#include "importer/raw_model.h"

namespace firsthand {

// A few of a surface's triangles with vertices of their own, so that work on them costs by their number alone.
struct Patch {
    Patch(const RawSurface& surface, std::span<const std::uint32_t> surface_indices);

    // Local indices as the surface's, in the order that draws fastest.
    [[nodiscard]] std::vector<std::uint32_t> for_drawing(std::vector<std::uint32_t> local) const;

    std::vector<vec3> positions;
    std::vector<Attributes> attributes;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> welded;     // For each vertex, the first at its position.
    std::vector<std::uint32_t> originals;  // For each vertex, its index in the surface.
};

}  // namespace firsthand
