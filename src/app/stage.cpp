#include "app/stage.h"

namespace firsthand {

std::unique_ptr<Stage> Stage::open(const Game& game, const Options& options, Problems& problems,
                                   const Progress& progress) {
    std::unique_ptr<Run> run = start_run(game, options, true, problems, progress);
    if (!run) return nullptr;
    keep_freed_memory();
    std::unique_ptr<Stage> stage(new Stage(std::move(run), options, problems));
    return report(problems) ? std::move(stage) : nullptr;
}

Stage::Stage(std::unique_ptr<Run> run, const Options& options, Problems& problems)
    : run_(std::move(run)),
      session_(*run_, options),
      planner_(run_->simulation.level()),
      renderer_(planner_, run_->simulation.level().content, problems),
      culling_{.cull = !options.no_culling, .simplify = !options.full_detail},
      show_ui_(!options.no_ui) {}

FrameStats Stage::draw(const Camera& camera, ivec2 size) {
    return renderer_.draw(planner_.plan(camera, size, show_ui_ ? session_.hurt() : 0, culling_));
}

}  // namespace firsthand
