#pragma once

#include "world/rules.h"

// State machines. A script names its states; which one an entity is in, and since when, is a component.
namespace firsthand {

struct World;

// Calls the old state's `exit` and then the new one's `enter`. It does nothing if the entity is in that state already.
Status change_state(World& world, EntityId id, std::string_view state);

// For a script that has just been bound: enters its first state, unless the entity is in one that it still has.
void start_states(World& world, EntityId id);

[[nodiscard]] double time_in_state(const World& world, const StateMachine& machine);

}  // namespace firsthand
