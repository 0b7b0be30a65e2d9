#pragma once

#include "assets/resolver.h"
#include "gameplay/player.h"

namespace firsthand {

// What a PATH on the command line stands for. A loose scene or model is a game with every default.
struct Game {
    std::string name;
    Path level;  // The first one. Empty if it cannot be found.
    Resolver resolver;
    PlayerTuning player;
};

// `path` is a game's folder, a scene, or a model. A scene belongs to the game in the nearest folder above it.
[[nodiscard]] Game open_game(const Path& path, Problems& problems);

}  // namespace firsthand
