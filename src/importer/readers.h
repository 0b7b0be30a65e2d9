#pragma once

#include "importer/raw_model.h"

// One reader for each library. Each gets the file's bytes, and throws ImportError.
namespace firsthand {

// .gltf and .glb, through tinygltf.
[[nodiscard]] RawModel read_gltf(const std::string& bytes, Import& import);

// Every other format.
[[nodiscard]] RawModel read_with_assimp(std::string bytes, Import& import);

}  // namespace firsthand
