#include "app/session.h"

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>

namespace firsthand {

Session::Session(Run& run, const Options& options)
    : run_(run),
      replaying_(!options.input.empty()),
      last_tick_(options.ticks.value_or(INT64_MAX)),
      fov_(options.fov),
      free_eye_(options.camera),
      before_(run.simulation.player()),
      aim_(before_.aim) {}

void Session::advance(double seconds, const Input& input) {
    constexpr double longest = 0.5;  // Seconds. After a longer pause the game goes on from where it was.
    constexpr float free_speed = 8;
    seconds = std::min(seconds, longest);
    if (free_eye_) {
        free_eye_->aim = turned(free_eye_->aim, input.turn);
        free_eye_->position += flight_velocity({input.move, free_eye_->aim, input.held}, free_speed) * seconds;
    } else {
        aim_ = turned(aim_, input.turn);
        pressed_ = pressed_ | input.pressed;
    }
    constexpr double rounding = 1e-9;  // Sixty frames of 1/60 s are sixty ticks.
    for (owed_ += seconds * ticks_per_second; owed_ >= 1 - rounding && !finished(); owed_ -= 1) {
        tick(next_command(free_eye_ ? Input{} : input));
    }
}

void Session::step() {
    stepped_ = true;
    tick(run_.scripted_command());
    before_ = run_.simulation.player();
}

void Session::toggle_free_camera() {
    free_eye_ = free_eye_ ? std::nullopt : std::optional(FreeEye{camera().position, aim_});
}

Camera Session::camera() const {
    if (free_eye_) return {free_eye_->position, orientation(free_eye_->aim), fov_};
    const Player& now = run_.simulation.player();
    const double share = std::clamp(owed_, 0.0, 1.0);
    const dquat facing =
        replaying_ ? glm::slerp(orientation(before_.aim), orientation(now.aim), share) : orientation(aim_);
    return {before_.eye() + (now.eye() - before_.eye()) * share, facing, fov_};
}

float Session::hurt() const {
    if (free_eye_) return 0;
    return run_.simulation.player().dead() ? 1 : pain_;
}

Command Session::next_command(const Input& input) {
    const Player& player = run_.simulation.player();
    if (replaying_) return run_.scripted_command();
    // An action that was let go and pressed again since the last tick is shown as let go first, so the press counts.
    const Actions again{pressed_.bits & player.held.bits};
    const Actions held{(input.held.bits | std::exchange(pressed_, again).bits) & ~again.bits};
    return {input.move, aim_, held};
}

void Session::tick(const Command& command) {
    if (listener_) listener_(command);
    Simulation& simulation = run_.simulation;
    before_ = simulation.player();
    simulation.tick(command);
    aim_ = simulation.player().aim;

    const float lost = (before_.health - simulation.player().health) / simulation.rules().tuning.health;
    pain_ = lost > 0 ? std::min(0.4f + lost, 1.0f) : std::max(pain_ - tick_seconds, 0.0f);
    if (simulation.happened("respawn")) {
        before_ = simulation.player();
        pain_ = 0;
    }
    for (const auto& follower : followers_) follower();
}

}  // namespace firsthand
