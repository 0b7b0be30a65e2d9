#pragma once

#include "scenery/lighting.h"
#include "world/level.h"

namespace firsthand {

// What a level's Environment, Sun, Skybox and PS1 blocks say at present, and the light and reflections that follow.
class Mood {
public:
    // Whether the level is lit by day is settled here, so that putting out its last lamp does not raise a sun.
    void load(const Level& level, bool has_lamps, bool is_edit);

    // Reads the blocks again if they have changed. Returns whether the PS1 block has.
    bool follow(const Level& level);

    [[nodiscard]] const Lighting& lighting_at(std::optional<double> hour);

    // Of the last lighting. They take milliseconds to make, so unless `at_once` they trail a sky that keeps changing.
    [[nodiscard]] std::shared_ptr<const Reflections> reflections(double seconds, bool at_once);

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const Ps1& ps1() const { return ps1_; }
    [[nodiscard]] const Daylight& daylight() const { return *daylight_; }

private:
    bool has_lamps_ = false;
    std::uint64_t key_ = 0;
    std::uint64_t ps1_key_ = 0;
    Environment environment_;
    Ps1 ps1_;
    std::optional<Daylight> daylight_;
    std::optional<Lighting> lighting_;
    std::optional<double> hour_;
    std::shared_ptr<const Reflections> reflections_;
    Sky reflected_;
    double reflected_hour_ = 0;
    double reflected_at_ = 0;
};

}  // namespace firsthand
