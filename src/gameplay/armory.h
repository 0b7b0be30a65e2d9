#pragma once

#include "gameplay/weapon_file.h"
#include "world/fighters.h"

namespace firsthand {

struct World;

// The weapon files that a level uses, each read once.
class Armory {
public:
    // What the pose panel has the weapon in hand show, in place of its own pose.
    struct Preview {
        std::string pose;  // Or else a moment of a move.
        std::string move;
        double ticks = 0;
    };

    [[nodiscard]] static Armory& of(World& world);

    // Reads those of every weapon in the level and its prefabs, and loads what they name.
    static void prepare(World& world);

    // Null if the weapon names no file that could be found.
    [[nodiscard]] WeaponFile* file_of(World& world, const Weapon& weapon);

    std::optional<Preview> preview;

private:
    std::map<std::uint32_t, WeaponFile> files_;  // By their places in the level's content.
};

}  // namespace firsthand
