#pragma once

#include <map>

#include "view/batcher.h"
#include "view/frame_plan.h"

namespace firsthand {

// Decides which parts of which shadow maps to draw. A map that any prop falls in has a copy with only the still
// scenery, so a change costs a patch of that copy and the props in the patch, and what rests costs nothing.
class ShadowCache {
public:
    // The map is to be drawn afresh, from here.
    void aim(ShadowView::Maps maps, int layer, const View& view);

    // Nothing reads the map any more.
    void drop(ShadowView::Maps maps, int layer) { maps_.erase({maps, layer}); }

    // Notes where the scenery has changed.
    void disturb(std::span<const Disturbance> disturbances);

    // Adds the views that bring each map up to date, except those that none of the plan's eye views can see.
    void refresh(FramePlan& plan, const CullOptions& options, Culler& culler, Batcher& batcher);

private:
    struct Patch {
        Region region;
        bool of_still;  // Whether the still scenery has changed there too.
    };

    struct ShadowMap {
        View view;
        bool has_copy = false;
        std::vector<Patch> stale;
    };

    static void add_patch(ShadowMap& map, const Patch& patch);

    std::map<std::pair<ShadowView::Maps, int>, ShadowMap> maps_;
};

}  // namespace firsthand
