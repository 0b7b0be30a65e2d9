#pragma once

#include "core/math.h"

namespace firsthand {

// One thing that the player did to a menu, on whichever device.
struct MenuEvent {
    enum class Kind : std::uint8_t {
        upward,
        downward,
        leftward,
        rightward,
        next,
        previous,
        accept,
        back,
        point,  // The last four are the mouse's, and have a place.
        press,
        release,
        wheel,
    };

    Kind kind;
    vec2 at{0};  // In the window's pixels. For the wheel, y is the notches turned downward.
};

}  // namespace firsthand
