#pragma once

#include <cstdint>

#include "core/hash.h"
#include "core/math.h"

namespace firsthand {

// SplitMix64. The standard's distributions differ between libraries, so they cannot feed a simulation.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() { return scramble(state += 0x9e3779b97f4a7c15); }

    // In [low, high).
    double between(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }

    // A unit vector.
    vec3 direction() {
        vec3 point(1);
        while (length_squared(point) > 1) point = {between(-1, 1), between(-1, 1), between(-1, 1)};
        return direction_or(point, up);
    }

    bool chance(double probability) { return between(0, 1) < probability; }
};

}  // namespace firsthand
