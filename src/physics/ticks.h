#pragma once

#include <cmath>
#include <concepts>

#include "physics/mover.h"

namespace firsthand {

// To the nearest, which may be none.
[[nodiscard]] int ticks_in(std::floating_point auto seconds) {
    return static_cast<int>(std::lround(seconds * ticks_per_second));
}

}  // namespace firsthand
