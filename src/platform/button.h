#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "core/result.h"

namespace firsthand {

enum class Device : std::uint8_t { keyboard, gamepad };  // The mouse goes with the keyboard.

// Anything that can be pressed, on any device. Keys and pad buttons are known by position.
struct Button {
    enum class Kind : std::uint8_t { key, mouse, wheel, pad, trigger };

    Kind kind = Kind::key;
    int code = 0;  // SDL's scancode, button or axis. For the wheel, 1 is up and -1 down.

    [[nodiscard]] Device device() const { return kind >= Kind::pad ? Device::gamepad : Device::keyboard; }
    auto operator<=>(const Button&) const = default;
};

// Names for files, such as "W", "Left Shift", "Mouse Left" and "Pad A". They are the same on every layout.
Result<Button> read_button(std::string_view name);
[[nodiscard]] std::string button_name(Button button);

// For the player: a key as the layout prints it.
[[nodiscard]] std::string button_label(Button button);

// Whether the engine keeps it for itself, as it does Escape.
[[nodiscard]] bool is_reserved(Button button);

}  // namespace firsthand
