#pragma once

#include "world/value.h"

namespace firsthand {

// Something that happened during a tick, for the trace and for whatever shows the game.
struct Event {
    std::string type;
    Value details;  // By name.
};

using Events = std::vector<Event>;

}  // namespace firsthand
