#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/math.h"

namespace firsthand {

enum class Action : std::uint8_t { jump, sprint, crouch, dash, use, primary, secondary, heavy, reload };
inline constexpr std::array<std::string_view, 9> action_names{"jump",    "sprint",    "crouch", "dash",  "use",
                                                              "primary", "secondary", "heavy",  "reload"};

struct Actions {
    std::uint32_t bits = 0;

    [[nodiscard]] bool has(Action action) const { return (bits & bit(action)) != 0; }
    void set(Action action, bool held) { bits = held ? bits | bit(action) : bits & ~bit(action); }

    Actions operator|(Actions other) const { return {bits | other.bits}; }
    bool operator==(const Actions&) const = default;

private:
    static std::uint32_t bit(Action action) { return 1U << static_cast<unsigned>(action); }
};

// All that the simulation knows of its player during one tick. Windows, files and bots all make these.
struct Command {
    dvec2 move{0};  // Right and forward. Anything longer than 1 counts as 1.
    Aim aim;        // Absolute, so that the view can turn between ticks and the tick then agrees with it.
    Actions held;

    bool operator==(const Command&) const = default;
};

}  // namespace firsthand
