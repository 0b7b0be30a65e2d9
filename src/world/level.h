#pragma once

#include "physics/space.h"
#include "world/library.h"
#include "world/rules.h"

namespace firsthand {

// A scene or a model, loaded.
struct Level {
    Path file;
    std::string name;  // The file's, from the game's folder.
    Resolver resolver;
    std::shared_ptr<Content> content = std::make_shared<Content>();
    Prefabs prefabs;                     // All that have been loaded so far. A script may add more.
    Entities original = new_entities();  // As the scene has them.
    Entities entities = new_entities();
    Space space;
    bool is_bare_model = false;  // Nobody has lit it for walking in.

    // A file that a script, a page or game.toml names. It must be in the game's folder or the kit.
    [[nodiscard]] Lookup find(std::string_view file_name) const { return resolver.find_confined(file_name, file); }
};

// Reads the content's scene, which is a .scene file or any model, into `original`. With errors in `problems`, that is
// whatever did load. `text` takes the place of the file's.
[[nodiscard]] Level read_level(std::shared_ptr<Content> content, const std::optional<std::string>& text,
                               Behaviour* behaviour, Problems& problems);

// What the player looks like through a portal. Only a level that may have one loads it.
inline constexpr std::string_view player_body_prefab = "player_body";

// Whether its scene has a Portal, or any prefab that has been loaded for it.
[[nodiscard]] bool may_have_portals(const Level& level);

struct LevelSize {
    std::size_t triangles = 0;  // Of the models and boxes as placed, at full detail.
    WorldBounds bounds;
};

[[nodiscard]] LevelSize measure_level(const Level& level);

}  // namespace firsthand
