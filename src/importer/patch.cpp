#include "importer/patch.h"

#include <meshoptimizer.h>

#include "importer/surface.h"

namespace firsthand {

Patch::Patch(const RawSurface& surface, std::span<const std::uint32_t> surface_indices)
    : indices(surface_indices.size()) {
    originals.resize(meshopt_generateVertexRemap(indices.data(), nullptr, indices.size(), surface_indices.data(),
                                                 indices.size(), sizeof(std::uint32_t)));
    for (std::size_t i = 0; i < indices.size(); ++i) originals[indices[i]] = surface_indices[i];
    for (const std::uint32_t original : originals) {
        positions.push_back(surface.positions[original]);
        attributes.push_back(surface.attributes[original]);
    }
    welded = first_at_position(positions);
}

std::vector<std::uint32_t> Patch::for_drawing(std::vector<std::uint32_t> local) const {
    meshopt_optimizeVertexCache(local.data(), local.data(), local.size(), positions.size());
    for (std::uint32_t& index : local) index = originals[index];
    return local;
}

}  // namespace firsthand
