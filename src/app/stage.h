#pragma once

#include "app/session.h"
#include "render/renderer.h"

namespace firsthand {

// A session with the means to draw it: what play, shot and bench share. It needs a current GL context.
class Stage {
public:
    // Loads the game and uploads it. It reports the problems, and after an error returns null.
    [[nodiscard]] static std::unique_ptr<Stage> open(const Game& game, const Options& options, Problems& problems,
                                                     const Progress& progress = {});

    FrameStats draw(const Camera& camera, ivec2 size);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Run& run() const { return *run_; }
    [[nodiscard]] const Canvas& canvas() const { return renderer_.canvas(); }

private:
    Stage(std::unique_ptr<Run> run, const Options& options, Problems& problems);

    std::unique_ptr<Run> run_;
    Session session_;
    Planner planner_;
    Renderer renderer_;
    CullOptions culling_;
    bool show_ui_;
};

}  // namespace firsthand
