#pragma once

#include <map>

#include "scenery/pose.h"
#include "world/portals.h"

namespace firsthand {

// A portal as one frame has it.
struct PosedPortal {
    Opening opening;  // Its size is as far as it has grown. It has a link only if it is open.
    bool is_open = false;
    std::optional<vec3> color;  // sRGB.
    float veil = 0;             // From 0 to 1: how much of its face still hides what is beyond it.
};

// Poses a level's portals between ticks, and remembers when each was put where it is, so that it can be seen to open.
class PortalKeeper {
public:
    // Those that are there already are not seen to open.
    void load(const Level& level);

    // Right after the tick that ended at `seconds`.
    void notice(const Level& level, double seconds);

    void pose(const Level& level, const Poser& poser, double seconds, const dvec3& eye);

    // Those that show: the open ones, and the closed ones that have a colour.
    [[nodiscard]] std::span<const PosedPortal> all() const { return posed_; }

    // The space's, where this frame has them.
    [[nodiscard]] std::span<const Opening> openings() const { return openings_; }

    // Where the portals around the eye lead, nearest first.
    [[nodiscard]] std::vector<dvec3> exits_near(const dvec3& eye) const;

private:
    struct Record {
        EntityId parent;
        dmat4 local;
        double placed_at;
    };

    [[nodiscard]] double age_of(EntityId id, double seconds) const;

    std::map<std::uint32_t, Record> records_;  // Of the enabled ones that have a colour, by serial.
    std::vector<Opening> openings_;
    std::vector<PosedPortal> posed_;
};

}  // namespace firsthand
