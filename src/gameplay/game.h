#pragma once

#include <map>

#include "assets/resolver.h"
#include "gameplay/player.h"

namespace firsthand {

// An entry of [actions]: one of the game's own, or new default bindings for one of the engine's.
struct ActionSetting {
    std::string name;
    std::string label;                  // For the settings page.
    std::vector<std::string> bindings;  // As written. The controls say which names there are.
    int line = 0;
};

// What a PATH on the command line stands for. A loose scene or model is a game with every default.
struct Game {
    std::string name;
    Path level;  // The first one. Empty if it cannot be found.
    Resolver resolver;
    Path settings;  // Its game.toml. Empty for a loose file.
    Path opened;    // What was asked for, which open_game can be given again.

    // Names for Level::find. Each is empty unless game.toml gives it, and has been found if it does.
    std::string script;
    std::string hud;    // In place of the kit's.
    std::string style;  // A stylesheet for every page.

    PlayerTuning player;
    std::vector<std::string> items;
    std::map<std::string, std::vector<std::string>> footsteps;  // Sounds, by the surface's name.
    std::vector<ActionSetting> actions;
    ActionNames action_names{firsthand::action_names.begin(), firsthand::action_names.end()};  // Then its own.

    // A file in the folder that names such as a save's are looked up from.
    [[nodiscard]] const Path& root_file() const { return settings.empty() ? level : settings; }
};

// `path` is a game's folder, a scene, or a model. A scene belongs to the game in the nearest folder above it.
[[nodiscard]] Game open_game(const Path& path, Problems& problems);

// The game.toml in the nearest folder above a file.
[[nodiscard]] std::optional<Path> game_above(const Path& file);

// Where this game, and no other, keeps its player's settings and saves. It may not exist yet.
[[nodiscard]] Path data_folder(const Game& game);

}  // namespace firsthand
