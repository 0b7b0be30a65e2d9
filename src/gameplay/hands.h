#pragma once

#include "core/ids.h"

// What the player does to other entities: using, pushing, carrying and throwing.
namespace firsthand {

struct World;

// Answers `use` and `primary`, steers what is carried, and sets the prompt.
void use_hands(World& world);

// Pushes the bodies that the player is walking into.
void push_bodies(World& world);

void drop_carried(World& world);

}  // namespace firsthand
