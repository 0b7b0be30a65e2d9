#include "platform/button.h"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace firsthand {
namespace {

using enum Button::Kind;

struct NamedButton {
    Button button;
    std::string_view name;
    std::string_view label;
};

constexpr auto named_buttons = std::to_array<NamedButton>({
    {{mouse, SDL_BUTTON_LEFT}, "Mouse Left", "Left click"},
    {{mouse, SDL_BUTTON_RIGHT}, "Mouse Right", "Right click"},
    {{mouse, SDL_BUTTON_MIDDLE}, "Mouse Middle", "Middle click"},
    {{mouse, SDL_BUTTON_X1}, "Mouse 4", "Mouse 4"},
    {{mouse, SDL_BUTTON_X2}, "Mouse 5", "Mouse 5"},
    {{wheel, 1}, "Wheel Up", "Wheel up"},
    {{wheel, -1}, "Wheel Down", "Wheel down"},
    {{pad, SDL_CONTROLLER_BUTTON_A}, "Pad A", "A"},
    {{pad, SDL_CONTROLLER_BUTTON_B}, "Pad B", "B"},
    {{pad, SDL_CONTROLLER_BUTTON_X}, "Pad X", "X"},
    {{pad, SDL_CONTROLLER_BUTTON_Y}, "Pad Y", "Y"},
    {{pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}, "Pad LB", "LB"},
    {{pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}, "Pad RB", "RB"},
    {{pad, SDL_CONTROLLER_BUTTON_LEFTSTICK}, "Pad LS", "L3"},
    {{pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK}, "Pad RS", "R3"},
    {{pad, SDL_CONTROLLER_BUTTON_BACK}, "Pad Back", "Back"},
    {{pad, SDL_CONTROLLER_BUTTON_DPAD_UP}, "Pad Up", "D-pad up"},
    {{pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, "Pad Down", "D-pad down"},
    {{pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, "Pad Left", "D-pad left"},
    {{pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, "Pad Right", "D-pad right"},
    {{trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT}, "Pad LT", "LT"},
    {{trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}, "Pad RT", "RT"},
});

std::string without_gaps(std::string_view name) {
    std::string joined = lowercase(name);
    std::erase_if(joined, [](char c) { return c == ' ' || c == '_'; });
    return joined;
}

const NamedButton* find_named(Button button) {
    const auto* found = std::ranges::find(named_buttons, button, &NamedButton::button);
    return found == named_buttons.end() ? nullptr : found;
}

}  // namespace

Result<Button> read_button(std::string_view name) {
    const std::string wanted = without_gaps(name);
    for (const NamedButton& named : named_buttons) {
        if (without_gaps(named.name) == wanted) return named.button;
    }
    for (Button button{key, 1}; !wanted.empty() && button.code < SDL_NUM_SCANCODES; ++button.code) {
        if (without_gaps(button_name(button)) != wanted) continue;
        if (!is_reserved(button)) return button;
        return Problem{.message = fmt::format("{} is the engine's own key, and cannot be bound", quote(name))};
    }
    return Problem{
        .message = fmt::format(
            R"(there is no button {}; names are like "F", "Left Shift", "Mouse Left", "Wheel Up" and "Pad Y")",
            quote(name))};
}

std::string button_name(Button button) {
    if (button.kind == key) return SDL_GetScancodeName(static_cast<SDL_Scancode>(button.code));
    return find_named(button) != nullptr ? std::string(find_named(button)->name) : "";
}

std::string button_label(Button button) {
    if (find_named(button) != nullptr) return std::string(find_named(button)->label);
    const bool is_digit = button.code >= SDL_SCANCODE_1 && button.code <= SDL_SCANCODE_0;  // Shifted on AZERTY.
    const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(button.code)));
    return printed.empty() || is_digit ? button_name(button) : printed;
}

bool is_reserved(Button button) {
    constexpr std::array keys{SDL_SCANCODE_ESCAPE, SDL_SCANCODE_F1, SDL_SCANCODE_F2, SDL_SCANCODE_F3,
                              SDL_SCANCODE_F4,     SDL_SCANCODE_F5, SDL_SCANCODE_F9, SDL_SCANCODE_F11};
    return button_name(button).empty() || (button.kind == key && std::ranges::count(keys, button.code) > 0);
}

}  // namespace firsthand
