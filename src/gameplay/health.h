#pragma once

#include "world/value.h"

namespace firsthand {

struct World;

// Takes health from the player, or from the entity or its nearest ancestor that has any. Returns false if there is
// none.
bool hurt(World& world, EntityId target, double amount, EntityId source, const dvec3& direction = dvec3(0));

// For the HUD: {angle, strength} for a while after a blow that had a direction, and otherwise nil.
[[nodiscard]] Value damage_pointer(const World& world);

}  // namespace firsthand
