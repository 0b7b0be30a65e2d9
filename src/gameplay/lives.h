#pragma once

#include "core/result.h"
#include "world/value.h"

// Making and destroying entities during play.
namespace firsthand {

struct World;

// Makes a prefab's entities, and returns the whole. Its script is bound now, and started by the next settle.
Result<EntityId> spawn(World& world, std::string_view prefab);

// Disables it at once. It is destroyed when the events that it has emitted have been delivered.
void doom(World& world, EntityId id);
[[nodiscard]] bool exists(const World& world, EntityId id);
void bury_doomed(World& world);

// Ties an entity to its script, if it has one, and makes it usable if anything would answer.
void bind_script(World& world, EntityId id);

// Loads the files that an entity has been given since its level was loaded.
Status load_files(World& world, EntityId id);

// Sets the local transform that gives this world transform, but for its scale.
void place_in_world(World& world, EntityId id, const dmat4& transform);

}  // namespace firsthand
