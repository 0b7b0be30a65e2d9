#pragma once

#include <optional>

#include "importer/patch.h"

namespace firsthand {

// What a simplification may do, from least to most.
enum class Liberty : std::uint8_t {
    keep_seams,   // Texture seams, hard edges and the patch's border all stay.
    cross_seams,  // Only the border stays.
    move_border,  // For a whole primitive, which has no neighbour to meet.
    merge_parts,  // Separate shapes may melt together.
};

// About half of `indices`, which are the patch's, or nothing if that is not possible with this liberty.
[[nodiscard]] std::optional<std::vector<std::uint32_t>> halve(const Patch& patch, std::vector<std::uint32_t> indices,
                                                              Liberty liberty);

}  // namespace firsthand
