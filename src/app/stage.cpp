#include "app/stage.h"

#include "platform/window.h"
#include "render/shader_check.h"

namespace firsthand {
namespace {

Bearing bearing_of(const Player& player, const PlayerTuning& tuning) {
    return {.center = middle_of(player.mover, tuning.move),
            .height = body_height(tuning.move, player.mover.crouched),
            .velocity = player.mover.velocity,
            .eye_height = player.eye_height,
            .standing_eye_height = tuning.eye_height,
            .pitch = player.aim.pitch};
}

}  // namespace

void check_shaders(const Level& level, Problems& problems) {
    const GameShaders shaders = game_shaders_of(level);
    if (shaders.empty()) return;
    const auto context = Window::open_hidden();
    if (!context) {
        problems.warn({level.file, 0, "its shaders have not been compiled: " + context.problem().message});
        return;
    }
    for (const Problem& mistake : mistakes_in(shaders)) problems.error(mistake);
}

Stage::Stage(std::unique_ptr<Run> run, const Options& options, Renderer::Output output)
    : run_(std::move(run)),
      session_(*run_, options),
      level_(run_->simulation.shared_level()),
      edition_(run_->simulation.edition()),
      planner_(*level_, options.view, user_cache_folder(), run_->simulation.seconds()),
      renderer_(planner_, output),
      culling_{.cull = !options.no_culling, .simplify = !options.full_detail},
      show_ui_(!options.no_ui),
      look_(options.look) {
    keep_freed_memory();
    session_.after_tick([this, before = run_->simulation.seconds()]() mutable {
        is_paused_ = std::exchange(before, run_->simulation.seconds()) == run_->simulation.seconds();
        follow_simulation();
    });
}

void Stage::follow_simulation() {
    const Simulation& simulation = run_->simulation;
    if (std::exchange(edition_, simulation.edition()) != simulation.edition()) {
        level_ = simulation.shared_level();
        planner_.load(*level_, simulation.seconds());
    }
    planner_.notice(simulation.seconds());
}

Look Stage::look() const {
    const auto* environment = run_->simulation.level().entities.only<Environment>();
    return look_.value_or(environment != nullptr ? environment->look : Environment{}.look);
}

Moment Stage::moment(ivec2 size) const {
    const Simulation& simulation = run_->simulation;
    const double between = is_paused_ ? 1 : session_.between();
    std::optional<double> hour = simulation.hour();
    if (skipped_hours_ != 0) hour = hour.value_or(default_hour) + skipped_hours_;
    return {.camera = session_.camera(),
            .size = size,
            .look = look(),
            .hour = hour,
            .seconds = std::max(simulation.seconds() - (1 - between) / ticks_per_second, 0.0),
            .hurt = show_ui_ ? session_.hurt() : 0,
            .culling = culling_,
            .between = static_cast<float>(between),
            .is_players_eye = !session_.is_free(),
            .shows_held = !session_.is_free() && show_ui_,
            .lines = simulation.show().lines,
            .bearing = bearing_of(simulation.player(), simulation.rules().tuning),
            .hand_fov = simulation.show().hand_fov};
}

Result<FrameStats> Stage::draw(const Moment& moment) {
    constexpr double reload_period = 0.04;  // Seconds.
    if (since_reload_.seconds() >= reload_period) {
        since_reload_ = {};
        renderer_.reload_shaders();
    }
    follow_simulation();
    return renderer_.draw(planner_.plan(moment));
}

Result<FrameStats> Stage::warm_up(const Moment& moment) {
    follow_simulation();
    planner_.add_samples();
    return renderer_.warm_up(planner_.plan(moment));
}

Status Stage::warm_up_everything() {
    follow_simulation();
    const Moment now = moment({224, 112});  // llvmpipe compiles apart for sizes that are powers of two.
    std::vector<Moment> moments{now, now};
    moments[0].look = now.look == Look::modern ? Look::ps1 : Look::modern;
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
