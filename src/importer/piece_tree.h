#pragma once

#include "core/function_ref.h"
#include "importer/raw_model.h"

namespace firsthand {

// A Piece before its tree is laid out in a mesh's arrays.
struct PieceTree {
    Bounds bounds;
    float error = 0;
    std::vector<std::uint32_t> indices;  // Empty where the finer pieces could not be simplified.
    std::vector<Occluder> occluders;
    std::vector<PieceTree> finer;
};

struct PieceOptions {
    bool textured = false;        // Whether a slide of the texture coordinates would show.
    bool has_neighbours = false;  // Whether other primitives may meet this one's border.
};

// Splits the triangles in space, and simplifies them from the leaves up. `report` gets each leaf's triangle count.
[[nodiscard]] PieceTree build_piece_tree(const RawSurface& surface, std::span<const std::uint32_t> indices,
                                         const PieceOptions& options, FunctionRef<void(std::size_t)> report);

}  // namespace firsthand
