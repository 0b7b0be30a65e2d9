#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/math.h"

namespace firsthand {

// A game's own actions follow these, in the order of Game::actions.
enum class Action : std::uint8_t { jump, sprint, crouch, dash, use, primary, secondary, heavy, reload };
inline constexpr std::array<std::string_view, 9> action_names{"jump",    "sprint",    "crouch", "dash",  "use",
                                                              "primary", "secondary", "heavy",  "reload"};
inline constexpr std::size_t most_actions = 32;

// The name of each action, by its number.
using ActionNames = std::vector<std::string>;

struct Actions {
    std::uint32_t bits = 0;

    [[nodiscard]] bool has(Action action) const { return (bits & bit(action)) != 0; }
    void set(Action action, bool held) { bits = held ? bits | bit(action) : bits & ~bit(action); }

    Actions operator|(Actions other) const { return {bits | other.bits}; }
    bool operator==(const Actions&) const = default;

private:
    static std::uint32_t bit(Action action) { return 1U << static_cast<unsigned>(action); }
};

// A choice made on a page. The simulation knows `pause`, `resume` and `close`, which shuts the top modal page; scripts
// get every one, in on_ui.
struct UiInput {
    std::string id;  // The element's.
    std::string value;

    bool operator==(const UiInput&) const = default;
};

// All that the simulation knows of its player during one tick. Windows, files and bots all make these.
struct Command {
    dvec2 move{0};  // Right and forward. Anything longer than 1 counts as 1.
    Aim aim;        // Absolute, so that the view can turn between ticks and the tick then agrees with it.
    Actions held;
    int select = 0;  // The inventory slot to take in hand, from 1. At 0, it stays as it is.
    std::vector<UiInput> ui;

    bool operator==(const Command&) const = default;
};

}  // namespace firsthand
