#pragma once

#include "gameplay/simulation.h"
#include "gameplay/weapons.h"

namespace firsthand {

// Shows what the weapon in hand is doing, holds it in a pose or at a moment of a move, and edits its poses.
class PosePanel {
public:
    // Returns whether the game was changed.
    bool show(Simulation& simulation);

    // Gives the weapon back to the game.
    void release(Simulation& simulation);

private:
    void show_scrubber(const WeaponFile& file);
    void show_sliders(WeaponFile& file);
    void save(const WeaponFile& file);

    Armory::Preview preview_;  // With neither name set, the weapon is the game's.
    std::string pose_ = "idle";
    Poses edited_;  // Not yet written. They outlast a reload.
    Path edited_file_;
    std::string status_;
};

}  // namespace firsthand
