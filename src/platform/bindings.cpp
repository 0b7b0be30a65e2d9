#include "platform/bindings.h"

#include <algorithm>

namespace firsthand {
namespace {

using enum Bindable::Effect;

struct StockBinding {
    std::string_view name;
    std::string_view label;
    Bindable::Effect effect;
    int amount;
    std::array<std::string_view, 3> buttons;
};

constexpr auto stock_bindings = std::to_array<StockBinding>({
    {"move_forward", "Forward", move_forward, 1, {"W", "Up"}},
    {"move_back", "Back", move_forward, -1, {"S", "Down"}},
    {"move_left", "Left", move_right, -1, {"A", "Left"}},
    {"move_right", "Right", move_right, 1, {"D", "Right"}},
    {"jump", "Jump", action, int(Action::jump), {"Space", "Pad A"}},
    {"sprint", "Sprint", action, int(Action::sprint), {"Left Shift", "Pad LS"}},
    {"crouch", "Crouch", action, int(Action::crouch), {"C", "Left Ctrl", "Pad RS"}},
    {"dash", "Dash", action, int(Action::dash), {"F", "Pad B"}},
    {"use", "Use", action, int(Action::use), {"E", "Pad RB"}},
    {"primary", "Primary", action, int(Action::primary), {"Mouse Left", "Pad X", "Pad RT"}},
    {"secondary", "Secondary", action, int(Action::secondary), {"Mouse Right", "Pad LB", "Pad LT"}},
    {"heavy", "Heavy", action, int(Action::heavy), {"R", "Mouse Middle", "Pad Y"}},  // A sword has no reload, and a gun
                                                                                     // no heavy attack.
    {"reload", "Reload", action, int(Action::reload), {"R", "Pad Y"}},
    {"next_item", "Next item", cycle, 1, {"Wheel Down", "Pad Right"}},
    {"previous_item", "Previous item", cycle, -1, {"Wheel Up", "Pad Left"}},
});

Bindings engine_bindings() {
    Bindings bindings;
    for (const auto& [name, label, effect, amount, names] : stock_bindings) {
        Bindable& binding = bindings.emplace_back(Bindable{std::string(name), std::string(label), effect, amount});
        for (const std::string_view each : names) {
            if (!each.empty()) binding.buttons.push_back(*read_button(each));
        }
    }
    for (int number = 1; number <= 9; ++number) {
        const std::string digit = std::to_string(number);
        bindings.push_back({"slot_" + digit, "Item " + digit, slot, number, {*read_button(digit)}});
    }
    return bindings;
}

// Before the inventory's, where the settings page lists it.
Bindable& add_action(Bindings& bindings, const ActionSetting& setting, const Game& game) {
    const auto number =
        static_cast<int>(std::ranges::find(game.action_names, setting.name) - game.action_names.begin());
    return *bindings.insert(std::ranges::find(bindings, cycle, &Bindable::effect),
                            {setting.name, setting.label, action, number});
}

}  // namespace

const Button* Bindable::first_on(Device device) const {
    const auto found = std::ranges::find(buttons, device, &Button::device);
    return found == buttons.end() ? nullptr : &*found;
}

Bindings default_bindings(const Game& game, Problems& problems) {
    Bindings bindings = engine_bindings();
    for (const ActionSetting& setting : game.actions) {
        std::vector<Button> buttons;
        for (const std::string& name : setting.bindings) {
            const Result<Button> button = read_button(name);
            if (button) buttons.push_back(*button);
            if (!button) problems.warn({game.settings, setting.line, button.problem().message});
        }
        for (Bindable& other : bindings)
            std::erase_if(other.buttons, [&](Button taken) { return std::ranges::count(buttons, taken) > 0; });
        Bindable* known = find_binding(bindings, setting.name);
        (known != nullptr ? *known : add_action(bindings, setting, game)).buttons = buttons;
    }
    return bindings;
}

Bindable* find_binding(Bindings& bindings, std::string_view name) {
    const auto found = std::ranges::find(bindings, name, &Bindable::name);
    return found == bindings.end() ? nullptr : &*found;
}

void rebind(Bindings& bindings, std::string_view name, Button button) {
    Bindable* binding = find_binding(bindings, name);
    if (binding == nullptr) return;
    const Button* old = binding->first_on(button.device());
    for (Bindable& other : bindings) {
        if (&other == binding || std::erase(other.buttons, button) == 0) continue;
        if (old != nullptr && other.first_on(button.device()) == nullptr) other.buttons.push_back(*old);
    }
    std::erase_if(binding->buttons, [&](Button each) { return each.device() == button.device(); });
    binding->buttons.push_back(button);
}

}  // namespace firsthand
