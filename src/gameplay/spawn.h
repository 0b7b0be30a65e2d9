#pragma once

#include "gameplay/player.h"
#include "world/level.h"

namespace firsthand {

// The scene's Player; or else a floor with room to walk; or else a place to fly from, with the whole level in view.
[[nodiscard]] Spawn find_spawn(const Level& level, const PlayerTuning& tuning);

}  // namespace firsthand
