#include "app/session.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/eye.h"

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
        asked_.held = asked_.held | input.pressed;
        choose_slot(input);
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

void Session::cut() {
    before_ = run_.simulation.player();
    aim_ = before_.aim;
    carried_ = 0;
    pain_ = 0;
}

void Session::choose_slot(const Input& input) {
    if (input.slot != 0) asked_.select = input.slot;
    if (input.cycle == 0) return;
    const auto items = run_.simulation.show().values["items"].entries();
    const auto is_current = [&](const Value::Entry& item) {
        return asked_.select != 0 ? item.value["slot"].number() == asked_.select : item.value["selected"] == true;
    };
    const auto count = std::ssize(items);
    if (count == 0) return;
    auto place = std::ranges::find_if(items, is_current) - items.begin();
    if (place == count && input.cycle > 0) place = -1;
    place = ((place + input.cycle) % count + count) % count;
    asked_.select = static_cast<int>(items[place].value["slot"].number().value_or(0));
}

void Session::toggle_free_camera() {
    free_eye_ = free_eye_ ? std::nullopt : std::optional(FreeEye{camera().position, aim_});
}

Camera Session::camera() const {
    if (free_eye_) return {free_eye_->position, orientation(free_eye_->aim), fov_};
    const Player& now = run_.simulation.player();
    const double share = std::clamp(owed_, 0.0, 1.0);
    const dquat facing = replaying_ ? glm::slerp(facing_of(before_), facing_of(now), share)
                                    : orientation({aim_.yaw - carried_ * (1 - between()), aim_.pitch}) *
                                          glm::slerp(before_.tilt, now.tilt, share);
    const Camera steady{before_.eye() + (now.eye() - before_.eye()) * share, facing, fov_};
    const Camera moved = moved_by(steady, mixed(head_[0], head_[1], between()), comfort_);
    const Passage passage =
        passage_to(moved.position, now, run_.simulation.rules().tuning.move, run_.simulation.level().space);
    if (passage.hops == 0) return moved;
    return {passage.point(moved.position), glm::quat_cast(dmat3(passage.transform)) * moved.orientation, moved.fov};
}

float Session::hurt() const {
    if (free_eye_) return 0;
    return run_.simulation.player().dead() ? 1 : pain_;
}

Command Session::next_command(const Input& input) {
    const Player& player = run_.simulation.player();
    if (replaying_) return run_.scripted_command();
    // An action that was let go and pressed again since the last tick is shown as let go first, so the press counts.
    const Actions again{run_.simulation.paused() ? 0 : asked_.held.bits & player.held.bits};
    Command command = std::exchange(asked_, {.held = again});
    command.move = input.move;
    command.aim = aim_;
    command.held = {(input.held.bits | command.held.bits) & ~again.bits};
    return command;
}

// The frames of this tick then start from behind the exit, and are drawn from the entry's side until they pass it.
void Session::follow_through(const Passage& passage) {
    const dvec3 eye = before_.eye();
    before_.mover.position = passage.point(before_.mover.position);
    carry_view(before_, eye, passage.transform);
    if (!replaying_) before_.tilt = run_.simulation.player().tilt;
    carried_ = 0;
}

void Session::tick(const Command& command) {
    for (const auto& listener : listeners_) listener(command);
    Simulation& simulation = run_.simulation;
    before_ = simulation.player();
    simulation.tick(command);
    aim_ = simulation.player().aim;
    constexpr double fastest_carry = 10;  // Degrees a tick. More is a script turning the player about.
    carried_ = simulation.paused() || simulation.player().dead() ? 0 : wrap_degrees(aim_.yaw - command.aim.yaw);
    if (std::abs(carried_) > fastest_carry) carried_ = 0;
    if (simulation.player_passage().hops > 0) follow_through(simulation.player_passage());
    head_[0] = head_[1];
    if (!simulation.paused()) head_[1] = after_a_tick(head_[0], simulation);

    const float lost = (before_.health - simulation.player().health) / simulation.rules().tuning.health;
    pain_ = lost > 0 ? std::min(0.4f + lost, 1.0f) : std::max(pain_ - tick_seconds, 0.0f);
    if (simulation.player_jumped()) cut();
    for (const auto& follower : followers_) follower();
}

}  // namespace firsthand
