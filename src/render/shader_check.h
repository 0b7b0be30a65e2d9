#pragma once

#include <set>

#include "render/hook.h"
#include "world/level.h"

namespace firsthand {

using GameShaders = std::set<std::pair<std::string, Hook::Kind>>;  // By path.

// Those that the level's entities or its prefabs name.
[[nodiscard]] GameShaders game_shaders_of(const Level& level);

// Compiles each in both looks. It needs a current GL context.
[[nodiscard]] std::vector<Problem> mistakes_in(const GameShaders& shaders);

}  // namespace firsthand
