#pragma once

#include "gameplay/simulation.h"
#include "view/view.h"

namespace firsthand {

// From 0, which is none, to 1.
struct Comfort {
    double head_bob = 0;  // And the dip of a landing.
    double shake = 1;     // And the tilt of a wall-run, and the wider view at speed.
};

// What walking, landing, speed, walls, aiming and blasts do to the view. They move only the picture.
struct HeadMotion {
    double strides = 0;  // Walked so far. A stride is two steps.
    double pace = 0;     // 1 at a walk. It eases in and out.
    double dip = 0;      // m.
    double dip_speed = 0;
    double tilt = 0;      // Degrees, anticlockwise.
    double widening = 0;  // Degrees.
    double zoom = 1;
    double shake = 0;
    double seconds = 0;
};

[[nodiscard]] HeadMotion after_a_tick(HeadMotion motion, const Simulation& simulation);
[[nodiscard]] HeadMotion mixed(const HeadMotion& from, const HeadMotion& to, double share);
[[nodiscard]] Camera moved_by(Camera camera, const HeadMotion& motion, const Comfort& comfort);

}  // namespace firsthand
