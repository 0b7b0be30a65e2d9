#pragma once

#include <string>

#include "core/files.h"

namespace firsthand {

// A game's own shader, made ready to go inside the engine's.
struct Hook {
    enum class Kind : std::uint8_t { material, post };

    // Its lines are numbered from here, since drivers agree on how to report a line and not on how to report a file.
    static constexpr int first_line = 100'001;

    std::string source;  // All that it declares is renamed, so that it can clash with nothing of the engine's.
    bool moves_vertices = false;
    bool paints = false;
};

// The problem is a mistake that no driver is needed to see.
[[nodiscard]] Result<Hook> prepare_hook(std::string_view text, Hook::Kind kind, const Path& file);

// What is drawn in place of one that has never worked.
[[nodiscard]] Hook stand_in_hook(Hook::Kind kind);

// The first error in a driver's log, with its line in the game's file.
[[nodiscard]] Problem hook_problem(std::string_view log, Hook::Kind kind, const Path& file);

}  // namespace firsthand
