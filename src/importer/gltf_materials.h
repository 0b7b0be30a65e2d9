#pragma once

#include <tiny_gltf.h>

#include "importer/raw_model.h"

namespace firsthand {

// Adds the file's materials and their textures, then glTF's default material.
void read_gltf_materials(const tinygltf::Model& gltf, RawModel& model);

}  // namespace firsthand
