#pragma once

#include "importer/raw_model.h"

struct aiMaterial;
struct aiScene;

namespace firsthand {

// The material's textures go into `model`.
[[nodiscard]] Material read_assimp_material(const aiMaterial& source, const aiScene& scene, RawModel& model);

}  // namespace firsthand
