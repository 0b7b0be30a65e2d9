#pragma once

#include "world/value.h"

namespace firsthand {

struct World;

// Calls an entity's method after at least a tick, and again each period if it `repeats`. It replaces any timer of the
// same method.
void set_timer(World& world, EntityId id, std::string_view method, double seconds, bool repeats, Value argument);
void cancel_timer(World& world, EntityId id, std::string_view method);

// Runs the timers that are due, and destroys the entities whose lifetimes are over.
void run_timers(World& world);

// Puts off all of an entity's, for the ticks that were spent in another level.
void delay_timers(World& world, EntityId id, double ticks);

}  // namespace firsthand
