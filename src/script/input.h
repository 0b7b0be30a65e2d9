#pragma once

#include "script/api.h"
#include "world/command.h"

namespace firsthand {

// One of the engine's actions or the game's, by its name.
[[nodiscard]] Action check_action(lua_State* lua, int index);

}  // namespace firsthand
