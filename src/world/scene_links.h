#pragma once

#include "world/scene_reader.h"

namespace firsthand {

// The lines of a scene that name other entities, which can be settled only once all of it has been read.
struct SceneLinks {
    struct Signal {
        EntityId source;
        int line;
        Value signal;
    };
    struct Setting {
        EntityId owner;
        int line;
        const Property* property;
    };

    std::vector<EntityId> parents;  // The entities that name one.
    std::vector<EntityId> portals;  // Likewise.
    std::vector<Signal> signals;
    std::vector<Setting> properties;
};

struct LinkedScene {
    const std::string& file;
    bool is_prefab;
    SceneLibrary& library;
};

// Sets parents, verifies signals and properties, and makes a prefab's later blocks parts of its first.
void link_scene(Entities& entities, const SceneLinks& links, const LinkedScene& scene, Problems& problems);

// What any entity does when a signal or a timer names it, unless its script has a method of that name.
inline constexpr std::array<std::string_view, 5> stock_actions{"enable", "disable", "toggle", "destroy", "kill"};

// What the engine itself emits.
inline constexpr auto stock_events = std::to_array<std::string_view>(
    {"grab",      "drop",   "use",  "enter",    "leave", "damage",  "death",    "respawn", "arrive",
     "blocked",   "impact", "jump", "land",     "win",   "hit",     "teleport", "dash",    "wall_run",
     "wall_jump", "mantle", "move", "move_end", "parry", "stagger", "hear"});

}  // namespace firsthand
