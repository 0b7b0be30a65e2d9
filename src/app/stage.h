#pragma once

#include "app/session.h"
#include "render/renderer.h"

namespace firsthand {

// A session with the means to draw it: what play, shot and bench share. It needs a current GL context.
class Stage {
public:
    Stage(std::unique_ptr<Run> run, const Options& options, Renderer::Output output);

    // The session's present, to be drawn at this size.
    [[nodiscard]] Moment moment(ivec2 size) const;

    Result<FrameStats> draw(const Moment& moment) { return renderer_.draw(planner_.plan(moment)); }

    // Has the driver compile all that the moment could need. It leaves rubbish in the output.
    Result<FrameStats> warm_up(const Moment& moment) { return renderer_.warm_up(planner_.plan(moment)); }

    // The same, for all that the player's keys can switch to.
    Status warm_up_everything();

    void toggle_look() { look_ = look_ == Look::modern ? Look::ps1 : Look::modern; }

    // Moves the time of day on. It is for looking at a level, and is no part of the game's state.
    void skip_hours(double hours) { skipped_hours_ += hours; }

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Run& run() const { return *run_; }
    [[nodiscard]] const Renderer& renderer() const { return renderer_; }

private:
    std::unique_ptr<Run> run_;
    Session session_;
    Planner planner_;
    Renderer renderer_;
    CullOptions culling_;
    bool show_ui_;
    Look look_;
    double skipped_hours_ = 0;
};

}  // namespace firsthand
