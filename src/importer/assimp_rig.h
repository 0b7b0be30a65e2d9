#pragma once

#include <assimp/scene.h>

#include "importer/raw_model.h"

namespace firsthand {

[[nodiscard]] mat4 matrix_of(const aiMatrix4x4& matrix);

// Adds the clips and the skins to a model that has its meshes, placements and bones.
void read_assimp_rig(const aiScene& scene, RawModel& model);

}  // namespace firsthand
