#pragma once

#include "gameplay/game.h"

namespace firsthand {

struct SaveInfo {
    std::string slot;
    Path file;
    std::string level;
    double seconds = 0;              // Of play.
    std::int64_t written = 0;        // Seconds since 1970.
    std::optional<Problem> problem;  // Why it cannot be loaded.
};

// The file of a slot such as "1", "quick" or "auto", in a folder that this makes. Any name stays in that folder.
[[nodiscard]] Path save_path(const Game& game, std::string_view slot);

// Newest first.
[[nodiscard]] std::vector<SaveInfo> list_saves(const Game& game);

}  // namespace firsthand
