#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace firsthand {

// Something that happened during a tick, for the trace and for whatever shows the game.
struct Event {
    struct Detail {
        std::string_view key;  // Empty if unused.
        std::variant<double, std::string> value;
    };

    std::string_view type;
    std::array<Detail, 2> details;
};

using Events = std::vector<Event>;

}  // namespace firsthand
