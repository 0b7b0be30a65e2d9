#pragma once

#include <span>
#include <vector>

#include "view/view.h"

namespace firsthand {

// A coarse depth buffer for culling on the CPU. It errs one way only: a cell takes a depth only from a polygon that
// covers all of it, and takes that polygon's farthest. So what it calls hidden could not have reached any pixel.
// Positions are relative to the view's eye.
class DepthGrid {
public:
    void reset(const View& view);

    // `corners` are those of a flat convex polygon, in order.
    void add_occluder(std::span<const vec3> corners);

    // Hides all that is outside a convex outline on the screen.
    void keep_inside(std::span<const vec3> outline);

    // False if the box is outside the view, or behind what has been added.
    [[nodiscard]] bool may_show(const Bounds& bounds) const;

private:
    View view_;  // Cropped to its region, which `low` and `high` still give.
    ivec2 size_{0};
    float margin_ = 0;          // Cells. Levels of detail may draw an occluder's edge this far inside the true one.
    std::vector<float> cells_;  // One over the depth, so that 0 is infinitely far.
    bool has_occluders_ = false;
};

}  // namespace firsthand
