#pragma once

#include "core/result.h"
#include "world/value.h"

// What the player owns. An item is a name and a count, in a slot. If a prefab of that name has an on_equip, the item is
// also that entity, in the player's hand.
namespace firsthand {

struct World;

struct Gift {
    std::string name;
    std::int64_t count = 1;
    std::string label;  // From the name, if it is empty.
    std::string icon;
};

// "Brass key" for "brass_key". The name must not be empty.
[[nodiscard]] std::string label_for(std::string name);

Status give_item(World& world, const Gift& gift);

// Returns false, and takes none, if the player has fewer.
bool take_item(World& world, std::string_view name, std::int64_t count);

[[nodiscard]] std::int64_t count_item(const World& world, std::string_view name);

// From 1, or 0 if the player has none.
[[nodiscard]] int slot_of(const World& world, std::string_view name);

// An empty slot changes nothing.
void select_slot(World& world, int slot);

}  // namespace firsthand
