#pragma once

#include "view/batcher.h"
#include "view/lighting.h"
#include "world/level.h"

namespace firsthand {

// Everything that the renderer needs for one frame.
struct FramePlan {
    std::vector<DrawList> views;  // Drawn in order. The eye's is first.
    Lighting lighting;
    float hurt = 0;  // From 0 to 1: how much of the picture's rim is red.
};

// Turns a level and a camera into a frame's plan, with no GL. Once warm, it allocates nothing.
class Planner {
public:
    // The level must outlive it.
    explicit Planner(const Level& level);

    // The result lasts until the next call.
    [[nodiscard]] const FramePlan& plan(const Camera& camera, ivec2 size, float hurt, const CullOptions& options = {});

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const Lighting& lighting() const { return plan_.lighting; }

private:
    Scenery scenery_;
    Culler culler_{scenery_};
    Batcher batcher_{scenery_};
    FramePlan plan_;
};

}  // namespace firsthand
