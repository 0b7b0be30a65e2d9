#pragma once

#include "core/result.h"
#include "world/show.h"

// The sounds that the simulation asks for. It knows when each begins, and how long a voice lasts, and no more.
namespace firsthand {

struct World;

// The path is empty, with one warning, if the file is missing. The problem is a file outside the game.
Result<Path> find_sound(World& world, std::string_view name, const Problem& where = {});

// `sound` has all but its file.
Status play_sound(World& world, std::string_view name, SoundEvent sound);

// The name of one of the kit's sounds for a surface.
[[nodiscard]] std::string stock_footstep(std::string_view surface, std::uint64_t choice);

// Sounds a step, if the player has walked far enough since the last, or has landed.
void take_steps(World& world, bool landed);

// Queues {file, text, speaker, entity, volume}. Its text may be a list of {seconds, text}.
Status say(World& world, const Value& line);
void run_voice(World& world);

}  // namespace firsthand
