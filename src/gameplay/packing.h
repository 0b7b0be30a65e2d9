#pragma once

#include "gameplay/player.h"
#include "world/show.h"

// The parts of a world that are not entities, to and from the plain data of a save.
namespace firsthand {

[[nodiscard]] Value pack_fields(Fields fields, const void* owner);
[[nodiscard]] bool unpack_fields(Fields fields, void* owner, const Value& packed);  // Absent ones stay as they are.

[[nodiscard]] Value pack_player(const Player& player);
[[nodiscard]] std::optional<Player> unpack_player(const Value& packed);

// Only what lasts: its values, pages and music.
[[nodiscard]] Value pack_show(const Show& show);
void unpack_show(const Value& packed, Show& show);

}  // namespace firsthand
