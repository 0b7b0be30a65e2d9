#pragma once

#include "core/random.h"
#include "gameplay/simulation.h"
#include "world/solids.h"

namespace firsthand {

struct World {
    Game game;
    SimulationSetup setup;
    std::shared_ptr<Level> level = std::make_shared<Level>();
    Solids solids;
    PlayerRules rules;
    Player player;
    Random random;
    Events events;
    Show show;
    std::vector<Problem> errors;
    std::int64_t clock = 0;
};

}  // namespace firsthand
