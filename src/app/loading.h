#pragma once

#include <memory>

#include "app/options.h"
#include "core/stopwatch.h"
#include "gameplay/game.h"
#include "gameplay/simulation.h"
#include "world/input_file.h"

// The first steps of every command: from the options to a simulation, with problems and progress shown.
namespace firsthand {

// Prints the problems, and empties the lists. Returns true if there was no error.
bool report(Problems& problems);

// Prints the problem as an error.
[[nodiscard]] Exit fail(const Problem& problem);

// As every command runs a game. `progress` is told too, and may cancel.
[[nodiscard]] SimulationSetup setup_for(std::uint64_t seed, bool decode_images, Progress progress = {});

struct Run {
    Simulation simulation;
    InputScript script;
    std::uint64_t seed;

    // For the next tick. Call it once.
    [[nodiscard]] Command scripted_command() { return script.command_for(simulation.ticks(), simulation.player().aim); }
};

// Loads the game's first level, the save in options.load, and the input file. It reports the problems, and after an
// error returns null. `progress` is kept, for later levels.
[[nodiscard]] std::unique_ptr<Run> start_run(const Game& game, const Options& options, bool decode_images,
                                             Problems& problems, const Progress& progress = {});

// The last step of play, shot and simulate: writes options.save, if there is one. Returns false after an error.
[[nodiscard]] bool finish_run(Simulation& simulation, const Options& options);

}  // namespace firsthand
