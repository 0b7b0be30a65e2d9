#pragma once

#include <functional>

#include "gameplay/game.h"
#include "world/events.h"
#include "world/level.h"
#include "world/show.h"

namespace firsthand {

struct World;

struct SimulationSetup {
    std::uint64_t seed = 0;
    bool decode_images = true;
    Path cache_folder = user_cache_folder();
    Path save;          // To start from, in place of a new game.
    Progress progress;  // Told of imports, and with a fraction of 0 as each later level begins to load.
    std::function<std::unique_ptr<Behaviour>(World&)> make_behaviour;
    enum class Logs : std::uint8_t { nothing, warnings, all } logs = Logs::all;  // Of what goes wrong during play.
};

// A running game. It is a function of the game's files, a seed and one Command a tick, and sees no window, GL or clock.
class Simulation {
public:
    // Loads the first level. With errors in `problems`, it is fit only to be looked at.
    Simulation(Game game, SimulationSetup setup, Problems& problems);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    void tick(const Command& command);

    [[nodiscard]] const Game& game() const;
    [[nodiscard]] const Level& level() const { return *shared_level(); }
    [[nodiscard]] std::shared_ptr<const Level> shared_level() const;
    [[nodiscard]] std::uint64_t edition() const;  // Changes whenever the level is replaced.
    [[nodiscard]] const Player& player() const;
    [[nodiscard]] const PlayerRules& rules() const;
    [[nodiscard]] const Show& show() const;
    [[nodiscard]] std::int64_t ticks() const { return ticks_; }  // Run so far, and so the next one's number.
    [[nodiscard]] double seconds() const;                        // Of play, across saves. Pauses do not count.
    [[nodiscard]] std::optional<double> hour() const;            // The time of day, if the level has one.
    [[nodiscard]] double time_in_state(const StateMachine& machine) const;
    [[nodiscard]] bool paused() const;  // Ticks pass, and change nothing.
    [[nodiscard]] bool won() const;

    // Of the last tick. Besides those in docs/input.md, `autosave` and `quit` are asked of whoever runs the game, and
    // the player's aim may change in any tick.
    [[nodiscard]] const Events& events() const;
    [[nodiscard]] bool happened(std::string_view event_type) const;

    // In the last tick: whether the player was put somewhere, and otherwise the portals that they went through.
    [[nodiscard]] bool player_jumped() const;
    [[nodiscard]] const Passage& player_passage() const;

    // Scripts' mistakes, and whatever is wrong with the files last reloaded. Each is written to standard error once.
    // A reload that succeeds empties the list.
    [[nodiscard]] const std::vector<Problem>& errors() const;

    // Equal for equal states, on any machine and at any path.
    [[nodiscard]] std::uint64_t hash() const;

    // The file is replaced in one step. A load that fails changes nothing, in the game or in the file.
    Status save(const Path& file);
    Status load(const Path& file);

    // A new game.
    Status restart();

    // Takes in files that have been edited. Returns whether the game's state may have changed.
    bool reload(std::span<const Path> changed);

    // For the panel. All three reach past the door that commands come through, so they end a recording.
    std::string console(std::string_view line);  // Runs Lua, and returns what it printed, returned or got wrong.
    [[nodiscard]] Entities& edit_entities();     // Change a parent only with set_parent.
    [[nodiscard]] PlayerTuning& edit_tuning();

    [[nodiscard]] World& world() { return *world_; }

private:
    std::unique_ptr<World> world_;
    std::int64_t ticks_ = 0;
};

}  // namespace firsthand
