#pragma once

#include "importer/raw_model.h"

namespace firsthand {

// Makes a model ready to draw and to collide with. Meshes that are placed once are merged by material; those placed
// many times stay shared. `progress` goes from 0 to 1. Throws ImportError.
[[nodiscard]] Model cook(RawModel raw, const std::function<void(float)>& progress);

}  // namespace firsthand
