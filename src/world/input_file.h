#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/result.h"
#include "world/command.h"

// Commands as text, the same whether a person typed them or the engine recorded them. docs/input.md has the format.
namespace firsthand {

class InputScript {
public:
    // No input at all.
    InputScript() = default;

    // `file` is its name in problems.
    InputScript(std::string_view text, const std::string& file, Problems& problems,
                const ActionNames& actions = {action_names.begin(), action_names.end()});

    // Call once for each tick, in order. `aim` is where the player looks before it.
    [[nodiscard]] Command command_for(std::int64_t tick, const Aim& aim);

    // What the file's header says.
    [[nodiscard]] std::optional<std::uint64_t> seed() const { return seed_; }

private:
    enum class Verb : std::uint8_t { look, turn, move, press, release, tap, select, ui };

    struct Step {
        std::int64_t tick;
        Verb verb;
        dvec2 values{0};
        Action action = Action::jump;
        int slot = 0;
        UiInput ui;
    };

    Result<Step> read_step(std::string_view text, const ActionNames& actions) const;

    std::vector<Step> steps_;
    std::optional<std::uint64_t> seed_;
    std::size_t next_ = 0;
    Command standing_;  // What holds from tick to tick.
};

// Writes what InputScript reads, with only what changes on each tick.
class InputRecorder {
public:
    explicit InputRecorder(ActionNames actions = {action_names.begin(), action_names.end()})
        : actions_(std::move(actions)) {}

    [[nodiscard]] static std::string header(std::uint64_t seed);
    [[nodiscard]] static std::string footer(std::int64_t ticks, std::uint64_t hash);

    // `aim` is where the player looks before the tick.
    [[nodiscard]] std::string lines_for(std::int64_t tick, const Command& command, const Aim& aim);

private:
    ActionNames actions_;
    Command last_;
};

}  // namespace firsthand
