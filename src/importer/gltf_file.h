#pragma once

#include <tiny_gltf.h>

#include "importer/raw_model.h"

namespace firsthand {

// Parses a .gltf or .glb and loads its buffers. Embedded images stay encoded, and others are only named.
[[nodiscard]] tinygltf::Model parse_gltf(const std::string& bytes, Import& import);

}  // namespace firsthand
