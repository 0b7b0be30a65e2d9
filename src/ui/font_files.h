#pragma once

#include <span>
#include <vector>

#include "core/files.h"

// Which files a CSS font stands for.
namespace firsthand {

// One of a game's own, from @font-face.
struct FontFile {
    std::string family;
    Path file;
    int weight = 400;
    bool italic = false;
};

struct FontStyle {
    std::string families;  // As in font-family.
    int weight = 400;
    bool italic = false;
};

[[nodiscard]] bool is_known_family(std::string_view family, std::span<const FontFile> own);

// The nearest file of each family in turn, and then of the engine's families. A character comes from the first file
// that has it.
[[nodiscard]] std::vector<Path> font_files_for(const FontStyle& style, std::span<const FontFile> own);

}  // namespace firsthand
