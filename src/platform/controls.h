#pragma once

#include <functional>
#include <set>

#include "platform/gamepads.h"
#include "platform/input.h"
#include "platform/menu_keys.h"

namespace firsthand {

// What the player asks of the program, and not of the game.
struct Requests {
    bool quit = false;
    bool pause = false;
    bool quick_save = false;
    bool quick_load = false;
    bool toggle_panel = false;
    bool toggle_fullscreen = false;
    bool toggle_free_camera = false;
    bool toggle_look = false;
    bool hurry_time = false;  // For as long as its key is held.
    std::vector<MenuEvent> menu;
    std::optional<Button> caught;  // While listening.
};

struct ControlTuning {
    double mouse_speed = 0.1;  // Degrees for each count.
    double stick_speed = 1;    // 1 turns 220 degrees a second at full tilt.
    bool invert_mouse = false;
    bool invert_stick = false;
    StickShape move;
    StickShape look{.curve = 2};
};

// Reads the keyboard, the mouse and the gamepads. All are live at once; the preferred one only decides the prompts.
class Controls {
public:
    // Who the input is for.
    enum class Mode : std::uint8_t {
        play,       // The mouse is hidden, and turns the view.
        menu,       // It all comes as Requests::menu.
        listening,  // The next button is caught, to be bound.
        panel,      // The keys play, and the mouse turns the view only while its right button is held.
        typing,
    };

    explicit Controls(Bindings bindings) : bindings_(std::move(bindings)) {}

    void set_bindings(Bindings bindings) { bindings_ = std::move(bindings); }
    void set_tuning(const ControlTuning& tuning) { tuning_ = tuning; }

    // A change lets go of everything, so that the press that closes a menu does nothing in the game.
    void set_mode(Mode mode);

    // Shown every event too.
    void set_onlooker(std::function<void(const SDL_Event&)> onlooker) { onlooker_ = std::move(onlooker); }

    // Takes the waiting events. It stops after one that may change the mode, and leaves the rest for the next call.
    // `seconds` is the time since the last.
    Input poll(double seconds);

    // Only while a pad is what is being played with.
    void rumble(float strength) {
        if (strength > 0 && preferred_ == Device::gamepad && is_playing()) gamepads_.rumble(strength);
    }

    [[nodiscard]] const Requests& requests() const { return requests_; }  // During the last poll.
    [[nodiscard]] Device preferred_device() const { return preferred_; }
    [[nodiscard]] Mode mode() const { return mode_; }

private:
    void handle(const SDL_Event& event, Input& input);
    void handle_key(const SDL_Event& event, Input& input);
    void handle_mouse(const SDL_Event& event, Input& input);
    bool press_reserved(Button button);
    void change(const ButtonChange& change, Input& input);
    void press_in_game(Button button, Input& input);
    void add_held(Input& input) const;
    void add_sticks(Input& input, double seconds);
    void step_with_pad(double seconds);
    [[nodiscard]] bool is_playing() const { return mode_ == Mode::play || mode_ == Mode::panel; }
    [[nodiscard]] bool must_stop() const;

    Gamepads gamepads_;
    Bindings bindings_;
    ControlTuning tuning_;
    std::function<void(const SDL_Event&)> onlooker_;
    Mode mode_ = Mode::menu;
    std::set<Button> down_;
    Requests requests_;
    StepRepeater repeater_;
    Device preferred_ = Device::keyboard;
    bool settling_ = false;  // Capturing or freeing moves the cursor, which must not turn the view or move the focus.
    bool is_key_fresh_ = false;  // The panel misses an editing key that is let go within the frame that pressed it.
    bool sprinting_ = false;     // A stick is awkward to hold in, so a pad's press sprints until the stick is let go.
};

// Keeps the window answering while a level loads, and says whether it has been asked to close.
[[nodiscard]] bool quit_requested();

}  // namespace firsthand
