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

// Says on standard error how a load is going, once it has taken long enough to wonder.
class ProgressPrinter {
public:
    ProgressPrinter() = default;
    ProgressPrinter(const ProgressPrinter&) = delete;
    ProgressPrinter& operator=(const ProgressPrinter&) = delete;
    ~ProgressPrinter();

    void show(std::string_view what, float fraction);

private:
    Stopwatch stopwatch_;
    double next_ = 0.75;  // Seconds.
    bool on_line_ = false;
};

// `progress` is told too, and may cancel.
[[nodiscard]] Level load_first_level(const Game& game, bool decode_images, Problems& problems,
                                     const Progress& progress = {});

struct Run {
    Simulation simulation;
    InputScript script;
    std::uint64_t seed;

    // For the next tick. Call it once.
    [[nodiscard]] Command scripted_command() { return script.command_for(simulation.ticks(), simulation.player().aim); }
};

// Loads the game's first level and the input file. It reports the problems, and after an error returns null.
[[nodiscard]] std::unique_ptr<Run> start_run(const Game& game, const Options& options, bool decode_images,
                                             Problems& problems, const Progress& progress = {});

}  // namespace firsthand
