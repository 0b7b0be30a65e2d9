#pragma once

#include "world/value.h"

// How entities hear of things. An event waits until the script that caused it has returned, and no later than the end
// of the tick.
namespace firsthand {

struct World;

// Calls the source's on_EVENT, and then the action of each of its signals for that event.
void emit(World& world, EntityId source, std::string_view event, std::vector<Value> arguments = {});

// Calls on_EVENT in every enabled entity's script.
void announce(World& world, std::string_view event, std::vector<Value> arguments = {});

// Adds an event to the trace.
void record(World& world, std::string_view type, Value::Table details = {});

// Calls a method of the target's script, or else the stock action of that name. Returns false if there is neither.
bool act(World& world, EntityId target, std::string_view action, std::span<const Value> arguments);

// Starts new scripts, delivers events and removes destroyed entities, until there are none left.
void settle(World& world);

}  // namespace firsthand
