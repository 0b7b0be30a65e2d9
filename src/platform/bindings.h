#pragma once

#include <vector>

#include "gameplay/game.h"
#include "platform/button.h"

namespace firsthand {

// Something that the player can do with a button.
struct Bindable {
    enum class Effect : std::uint8_t { move_right, move_forward, action, cycle, slot };

    std::string name;
    std::string label;
    Effect effect = Effect::action;
    int amount = 0;  // The direction, or the number of the action or the slot.
    std::vector<Button> buttons;

    // Null if it has none on that device.
    [[nodiscard]] const Button* first_on(Device device) const;
};

using Bindings = std::vector<Bindable>;

// The engine's, with the game's own actions and its changes. A name that is no button is a warning.
[[nodiscard]] Bindings default_bindings(const Game& game, Problems& problems);

// Null if there is none of that name.
[[nodiscard]] Bindable* find_binding(Bindings& bindings, std::string_view name);

// `button` takes the place of the binding's others on its device. If another binding is left with none there by losing
// it, the two swap.
void rebind(Bindings& bindings, std::string_view name, Button button);

}  // namespace firsthand
