#include "view/planner.h"

namespace firsthand {

Planner::Planner(const Level& level)
    : scenery_(level.entities, level.content), plan_{.lighting = lighting_of(level.entities, level.content)} {}

const FramePlan& Planner::plan(const Camera& camera, ivec2 size, float hurt, const CullOptions& options) {
    plan_.hurt = hurt;
    plan_.views.resize(1);
    const Bounds& bounds = scenery_.all.bounds;
    const double clearance =
        bounds.empty() ? 0 : std::sqrt(widened(bounds).distance_squared(camera.position - scenery_.center));
    plan_.views[0].view = view_from(camera, size, clearance);
    for (DrawList& list : plan_.views) batcher_.batch(culler_.cull(list.view, options), list);
    return plan_;
}

}  // namespace firsthand
