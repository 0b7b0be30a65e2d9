#pragma once

#include "scenery/portal_keeper.h"
#include "view/aperture.h"
#include "view/batcher.h"
#include "view/effect_painter.h"
#include "view/frame_plan.h"

namespace firsthand {

// Fills the draw lists of the eye's view, and of a view for each portal that any view sees, shallowest first, for as
// long as the budget lasts.
class Viewer {
public:
    struct Frame {
        const Level& level;
        const Poser& poser;
        const PortalKeeper& portals;
        const Halves& halves;
        PortalBudget budget;
        CullOptions culling;
        BatchOptions batching;
        double seconds;
        bool shows_held;
        bool has_hands;  // Whether what is held has a view of its own, and is left out of the eye's.
        std::span<const DebugLine> lines;
    };

    Viewer(Scenery& scenery, Culler& culler, Batcher& batcher, EffectPainter& painter)
        : scenery_(scenery), culler_(culler), batcher_(batcher), painter_(painter) {}

    // It leaves their light to the caller.
    void plan(const View& eye, const Frame& frame, Pool<EyeView>& views);

    // The list has its view, and is left empty if the frame has no hands.
    void plan_hands(const Frame& frame, DrawList& list);

private:
    Flats& paint(const View& view, Culler::Among among, const Frame& frame);
    void find_facing(const View& view, const Frame& frame);
    void fill(EyeView& outer, const Frame& frame, Pool<EyeView>& views);
    [[nodiscard]] bool may_show(const Opening& opening, const View& view) const;
    [[nodiscard]] bool afford(const Aperture& aperture, int depth);
    void fill_foreground(std::span<const Visible> visible, float clearance, const Flats& flats, const Frame& frame,
                         DrawList& list);

    Scenery& scenery_;
    Culler& culler_;
    Batcher& batcher_;
    EffectPainter& painter_;
    PortalBudget left_{};

    // Of the view in hand.
    std::vector<const PosedPortal*> facing_;  // Nearest first.
    std::vector<Blind> blinds_;
    std::vector<float> clearances_;  // Of the portals that have a view.
    std::vector<Visible> in_front_;
};

}  // namespace firsthand
