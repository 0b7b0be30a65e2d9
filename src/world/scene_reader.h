#pragma once

#include "world/entities.h"

namespace firsthand {

// Makes one entity for each block of a .scene file's text. It reads on past a fault, so that all are reported.
// `file` is the scene's name in problems.
[[nodiscard]] Entities read_scene(std::string_view text, const std::string& file, Problems& problems);

}  // namespace firsthand
