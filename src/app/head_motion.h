#pragma once

#include "physics/mover.h"
#include "view/view.h"

namespace firsthand {

// From 0, which is none, to 1.
struct Comfort {
    double head_bob = 0;
    double shake = 1;
};

// The bob of walking and the shake of a blast. They move only the picture.
struct HeadMotion {
    double strides = 0;  // Walked so far. A stride is two steps.
    double pace = 0;     // 1 at a walk. It eases in and out.
    double shake = 0;
    double seconds = 0;
};

[[nodiscard]] HeadMotion after_a_tick(HeadMotion motion, const Mover& mover, double shake);
[[nodiscard]] HeadMotion mixed(const HeadMotion& from, const HeadMotion& to, double share);
[[nodiscard]] Camera moved_by(Camera camera, const HeadMotion& motion, const Comfort& comfort);

}  // namespace firsthand
