#pragma once

#include "core/files.h"

namespace firsthand::test {

// A glTF file's triangles at a time in one of its clips, as OBJ text. It follows the specification word for word, in
// doubles, and shares none of the engine's posing.
[[nodiscard]] std::string posed_obj(const Path& file, std::size_t clip, double time);

}  // namespace firsthand::test
