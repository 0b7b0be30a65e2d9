#pragma once

#include <deque>
#include <map>

#include "world/effects.h"
#include "world/entities.h"

namespace firsthand {

// Where a trail's line has been, tick by tick. No frame changes it, so it is the same at any frame rate.
struct Ribbon {
    struct Sample {
        double seconds;
        dvec3 from;
        dvec3 to;
        bool is_joined;  // It moved here from the sample before, and did not jump.
        bool is_laid;    // There is ribbon between the two.
    };

    // The line at some time between ticks.
    struct Rung {
        dvec3 from;
        dvec3 to;
        float age;      // From 0 when it is laid to 1 when it is gone.
        bool is_first;  // Of a strip.
    };

    Trail settings;
    bool is_held = false;  // If so, its samples are in the eye's frame, and not the world's.
    std::deque<Sample> samples;

    // Oldest first.
    void add_rungs(double seconds, std::vector<Rung>& rungs) const;
};

// A level's trails, with those that are gone but have not yet faded.
class Trails {
public:
    // Right after the tick that ended at `seconds`. It ignores a time that it has already seen.
    void follow(const Entities& entities, double seconds);

    [[nodiscard]] const std::map<std::uint32_t, Ribbon>& all() const { return ribbons_; }

private:
    std::map<std::uint32_t, Ribbon> ribbons_;  // By serial.
    double seconds_ = -infinity;
};

}  // namespace firsthand
