#pragma once

#include "scenery/lamps.h"
#include "world/level.h"

namespace firsthand {

// What a level's shaders have to be able to do. It never shrinks, so that turning a thing off and on compiles nothing.
struct Needs {
    bool is_scripted = false;
    bool fog = false;
    bool sun = false;
    bool probes = false;
    bool hdr = false;
    bool lamps = false;
    bool spots = false;
    bool torch = false;
    bool portals = false;
    int shadowed_lamps = 0;

    // Adds what the level's scripts could do with its entities and its prefabs.
    void foresee(const Level& level);

    void include(std::span<const Lamp> all);
};

}  // namespace firsthand
