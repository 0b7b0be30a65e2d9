#pragma once

#include "core/ids.h"

namespace firsthand {

struct World;

// Takes health from the player, or from the entity or its nearest ancestor that has any. Returns false if there is
// none.
bool hurt(World& world, EntityId target, double amount, EntityId source);

}  // namespace firsthand
