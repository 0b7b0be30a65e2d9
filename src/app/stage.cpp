#include "app/stage.h"

namespace firsthand {

Stage::Stage(std::unique_ptr<Run> run, const Options& options, Renderer::Output output)
    : run_(std::move(run)),
      session_(*run_, options),
      planner_(run_->simulation.level(), options.view, user_cache_folder()),
      renderer_(planner_, output),
      culling_{.cull = !options.no_culling, .simplify = !options.full_detail},
      show_ui_(!options.no_ui),
      look_(options.look.value_or(planner_.environment().look)) {
    keep_freed_memory();
}

Moment Stage::moment(ivec2 size) const {
    const double seconds = static_cast<double>(run_->simulation.ticks()) / ticks_per_second;
    std::optional<double> hour = hour_of(planner_.environment(), seconds);
    if (skipped_hours_ != 0) hour = hour.value_or(default_hour) + skipped_hours_;
    return {session_.camera(), size, look_, hour, seconds, show_ui_ ? session_.hurt() : 0, false, culling_};
}

Status Stage::warm_up_everything() {
    const Moment now = moment(ivec2(64));
    std::vector<Moment> moments{now, now};
    moments[0].look = look_ == Look::modern ? Look::ps1 : Look::modern;
    if (!planner_.has_sun(now.hour)) {
        Moment& by_day = moments.emplace_back(now);
        std::tie(by_day.look, by_day.hour) = std::pair(Look::modern, default_hour);
    }
    for (const Moment& each : moments) {
        if (const Result<FrameStats> drawn = warm_up(each); !drawn) return drawn.problem();
    }
    return Done{};
}

}  // namespace firsthand
