#pragma once

#include <functional>

#include "app/head_motion.h"
#include "app/loading.h"
#include "platform/input.h"
#include "view/view.h"

namespace firsthand {

// Joins frames, which come at any rate, to ticks, which come 60 times a second. It sees no window and no clock.
class Session {
public:
    // If options.input is set, the player follows the run's script and not the frames' input.
    Session(Run& run, const Options& options);

    // Called with each tick's command, before the tick.
    void listen(std::function<void(const Command&)> listener) { listeners_.push_back(std::move(listener)); }

    // Called after each tick.
    void after_tick(std::function<void()> callback) { followers_.push_back(std::move(callback)); }

    // How far the frame is from the tick before last, at 0, to the last, at 1.
    [[nodiscard]] double between() const { return stepped_ ? 1 : glm::clamp(owed_, 0.0, 1.0); }

    // Runs the ticks that fall within the next `seconds`.
    void advance(double seconds, const Input& input);

    // Runs one tick from the script, and shows its end.
    void step();

    // Goes into the next tick's command.
    void send(UiInput input) { asked_.ui.push_back(std::move(input)); }
    [[nodiscard]] bool is_sending() const { return !asked_.ui.empty(); }

    // For when the player has been put somewhere by anything but a tick.
    void cut();

    void set_fov(float degrees) { fov_ = degrees; }
    void set_comfort(const Comfort& comfort) { comfort_ = comfort; }

    // While the camera is free, it takes the input and the player stands still.
    void toggle_free_camera();
    [[nodiscard]] bool is_free() const { return free_eye_.has_value(); }

    // The position is between those of the last two ticks. The aim has every turn so far, ticked or not. Either may
    // have been taken through a portal.
    [[nodiscard]] Camera camera() const;

    // From 0 to 1: how hurt the picture should look.
    [[nodiscard]] float hurt() const;

    [[nodiscard]] bool finished() const { return run_.simulation.ticks() >= last_tick_; }

private:
    void tick(const Command& command);
    void follow_through(const Passage& passage);
    void choose_slot(const Input& input);
    [[nodiscard]] Command next_command(const Input& input);

    Run& run_;
    std::vector<std::function<void(const Command&)>> listeners_;
    std::vector<std::function<void()>> followers_;
    bool replaying_;
    bool stepped_ = false;
    std::int64_t last_tick_;
    float fov_;
    std::optional<FreeEye> free_eye_;
    double owed_ = 0;  // The part of a tick that has passed since the last one.
    Player before_;    // The player one tick ago.
    Aim aim_;
    double carried_ = 0;  // Degrees that the last tick turned the player, as a turning platform does.
    Command asked_;       // What has been pressed, chosen and sent since the last tick.
    Comfort comfort_;
    std::array<HeadMotion, 2> head_;  // One tick ago, and now.
    float pain_ = 0;
};

}  // namespace firsthand
