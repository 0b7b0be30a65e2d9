#pragma once

#include "view/view.h"

namespace firsthand {

// Where on screen to mark a place in the world.
struct MarkerPlace {
    vec2 offset{0};           // Pixels from the middle of the picture, right and down.
    bool off_screen = false;  // Then it is at the edge, on the side to turn toward.
    float degrees = 0;        // The offset's direction, clockwise from upward.
    double distance = 0;      // m.
};

[[nodiscard]] MarkerPlace place_marker(const dvec3& target, const Camera& camera, ivec2 size);

}  // namespace firsthand
