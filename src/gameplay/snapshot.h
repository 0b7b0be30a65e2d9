#pragma once

#include "world/value.h"

// A level's entities as plain data: how each differs from what its scene or its prefab makes. Going back to a level,
// loading a save and taking in an edit all read the scene again and lay a snapshot over it.
namespace firsthand {

struct World;
struct Problems;

struct Snapshot {
    Value level;    // What stays behind.
    Value carried;  // The player's entities, and what has been spawned under them.
};

// It also notes what each value has changed from, so that where the scene has changed too, the scene wins.
[[nodiscard]] Snapshot take_snapshot(const World& world);

// Fills the entities of a level that has just been read. Either half may be nil. What no longer fits is a warning.
// Returns whether the scene has been edited since.
bool apply_snapshot(World& world, const Snapshot& snapshot, Problems& problems);

}  // namespace firsthand
