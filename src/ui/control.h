#pragma once

#include "world/value.h"

namespace firsthand {

// Something on a page that the player can work. It keeps no state: it sends a value, and shows what is bound to it.
struct Control {
    enum class Kind : std::uint8_t { button, checkbox, range, select };

    Kind kind = Kind::button;
    std::string id;
    Value value;
    double least = 0;
    double most = 100;
    double step = 1;
    std::vector<Value> options;
    bool autofocus = false;

    // What it sends when it is pressed, or moved a step either way. Nothing if that means nothing to it.
    [[nodiscard]] std::optional<Value> pressed() const;
    [[nodiscard]] std::optional<Value> stepped(int direction) const;

    // A range's nearest step to a share of its length.
    [[nodiscard]] Value at_share(double share) const;
    [[nodiscard]] double share() const;
};

}  // namespace firsthand
