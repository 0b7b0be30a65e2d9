#pragma once

#include "core/os.h"
#include "gameplay/simulation.h"

namespace firsthand {

// Notices files being saved in the game's folder, the kit, the shaders and wherever a loose level's files are.
class LiveEdit {
public:
    struct Saved {
        std::vector<Path> files;  // As real_path gives them. Pages and shaders are the caller's to reload.
        bool state_changed = false;
    };

    explicit LiveEdit(Simulation& simulation);

    // Hands what has been saved since the last call to the simulation. It costs one system call when that is nothing.
    Saved poll();

private:
    void watch_level();

    Simulation& simulation_;
    FolderWatch watch_;
    std::uint64_t edition_ = 0;
};

}  // namespace firsthand
