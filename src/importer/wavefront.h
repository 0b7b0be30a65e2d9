#pragma once

#include <map>
#include <string>

#include "importer/raw_model.h"

// What Assimp does not do for OBJ. It accepts a file that is cut short, drops indented lines and numbers like .5, gives
// no line for a fault, and misreads an MTL's transparency and texture options.
namespace firsthand {

using MaterialLibrary = std::map<std::string, Material, std::less<>>;

struct CheckedObj {
    std::string text;  // One bare statement a line.
    MaterialLibrary materials;
};

// Throws at the first bad line of an OBJ, and reads the materials that it names. Their textures go into `model`.
[[nodiscard]] CheckedObj check_obj(std::string_view text, Import& import, RawModel& model);

// `file` is the MTL's name in problems.
void read_mtl(std::string_view text, const std::string& file, MaterialLibrary& library, RawModel& model);

// For faces with no material.
inline constexpr Material plain_material{.specular = 0};

}  // namespace firsthand
