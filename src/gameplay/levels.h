#pragma once

#include "core/files.h"
#include "world/value.h"

// Every way in which a world comes to be in a level. Each reads the level first, so one that fails changes nothing.
namespace firsthand {

struct World;
struct Journey;

// A new game in this level. A test may give the scene's text.
void start_game(World& world, const Path& level, std::optional<std::string> scene_text, Problems& problems);

// Leaves the level as it is, for a later return.
void travel(World& world, const Journey& journey);

// Returns false if none of the files matter to the game, or if one is broken.
bool reload_game(World& world, std::span<const Path> changed);

// The whole state as plain data, and back. The problem of the first names what a script holds that is not.
Result<Value> pack_game(World& world);
Status unpack_game(World& world, const Value& packed);

}  // namespace firsthand
