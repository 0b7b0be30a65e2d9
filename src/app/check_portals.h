#pragma once

#include "physics/mover.h"
#include "world/level.h"

namespace firsthand {

// Warns of portals that are placed so that they would be only a blank wall in play.
void check_portals(const Level& level, const MoveTuning& tuning, Problems& problems);

}  // namespace firsthand
