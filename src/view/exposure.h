#pragma once

#include "view/frame_plan.h"

namespace firsthand {

// The eye's slow adaptation to the light around it. What shows in a portal is exposed as it will be for an eye that has
// gone through, so crossing changes nothing.
class Exposure {
public:
    // Sets the headlamp, and the exposure of each view. `measured` is null where the ambient light is flat.
    void adapt(const Environment& environment, const LightVolume* measured, std::span<const Opening> openings,
               bool at_once, FramePlan& plan);

private:
    float gain_ = 1;
    dvec3 eye_{0};
    double seconds_ = 0;
};

}  // namespace firsthand
