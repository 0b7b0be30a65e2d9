#pragma once

#include "world/command.h"

namespace firsthand {

// What the player's hands did during one frame.
struct Input {
    dvec2 move{0};  // Right and forward.
    dvec2 turn{0};  // Degrees of yaw and pitch.
    Actions held;
    Actions pressed;  // During the frame, even if let go again before its end.
    int slot = 0;     // Of the inventory, from 1, if one was asked for.
    int cycle = 0;    // Steps through the inventory.
};

}  // namespace firsthand
