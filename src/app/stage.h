#pragma once

#include "app/session.h"
#include "render/renderer.h"

namespace firsthand {

// Compiles each shader of the game's own that the level or its prefabs name, in both looks, and lists the mistakes. It
// opens a GL context of its own, and only warns if there is none to be had.
void check_shaders(const Level& level, Problems& problems);

// A session with the means to draw it: what play, shot and bench share. It needs a current GL context.
class Stage {
public:
    Stage(std::unique_ptr<Run> run, const Options& options, Renderer::Output output);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    // The session's present, to be drawn at this size.
    [[nodiscard]] Moment moment(ivec2 size) const;

    // It leaves the output bound. A mistake in a shader is no failure here; see shader_problems.
    Result<FrameStats> draw(const Moment& moment);

    // Has the driver compile all that the moment could need. It leaves rubbish in the output.
    Result<FrameStats> warm_up(const Moment& moment);

    // The same, for all that the player's keys can switch to.
    Status warm_up_everything();

    // Of the shaders that frames are being drawn without. One that has been put right is no longer listed.
    [[nodiscard]] std::vector<Problem> shader_problems() const { return renderer_.shader_problems(); }

    // With none, it is whichever the level's Environment says.
    void set_look(std::optional<Look> look) { look_ = look; }
    void toggle_look() { look_ = look() == Look::modern ? Look::ps1 : Look::modern; }
    [[nodiscard]] Look look() const;

    void set_settings(const ViewSettings& settings) { planner_.set_settings(settings); }
    [[nodiscard]] const ViewSettings& settings() const { return planner_.settings(); }

    // Moves the time of day on. It is for looking at a level, and is no part of the game's state.
    void skip_hours(double hours) { skipped_hours_ += hours; }

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Run& run() const { return *run_; }
    [[nodiscard]] const Renderer& renderer() const { return renderer_; }

private:
    void follow_simulation();

    std::unique_ptr<Run> run_;
    Session session_;
    std::shared_ptr<const Level> level_;  // The planner's.
    std::uint64_t edition_;
    Planner planner_;
    Renderer renderer_;
    CullOptions culling_;
    bool show_ui_;
    bool is_paused_ = false;  // The last tick took no time, so there is nothing to be between.
    std::optional<Look> look_;
    Stopwatch since_reload_;
    double skipped_hours_ = 0;
};

}  // namespace firsthand
