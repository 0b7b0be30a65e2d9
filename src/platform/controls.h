#pragma once

#include <bitset>
#include <string>

#include "platform/gamepads.h"

namespace firsthand {

// What the player asks of the program, and not of the game.
struct Requests {
    bool quit = false;
    bool toggle_fullscreen = false;
    bool toggle_free_camera = false;
    bool toggle_look = false;
    bool hurry_time = false;  // For as long as its key is held.
};

enum class Device : std::uint8_t { keyboard, gamepad };

// Reads the keyboard, the mouse and the gamepads. All are live at once; the preferred one only decides the prompts.
// Keys are known by position, so WASD is the same four keys on any layout.
class Controls {
public:
    static constexpr double default_sensitivity = 0.1;

    // `sensitivity` is in degrees for each count of the mouse.
    explicit Controls(double sensitivity = default_sensitivity) : sensitivity_(sensitivity) {}

    // Takes the waiting events. `seconds` is the time since the last call.
    Input poll(double seconds);

    [[nodiscard]] const Requests& requests() const { return requests_; }  // During the last poll.
    [[nodiscard]] Device preferred_device() const { return preferred_; }
    [[nodiscard]] bool captured() const { return captured_; }

    // While it is captured, the mouse is hidden and turns the view.
    void capture_mouse(bool capture);

    // One line that says how to play with the preferred device, with keys named as the layout prints them.
    [[nodiscard]] std::string prompt() const;

private:
    void handle(const SDL_Event& event, Input& input);
    void press_key(const SDL_Event& event, Input& input);

    Gamepads gamepads_;
    double sensitivity_;
    std::bitset<512> keys_;  // By scancode.
    Requests requests_;
    Device preferred_ = Device::keyboard;
    bool captured_ = false;
    bool settling_ = false;  // Capturing moves the cursor, and that must not turn the view.
};

// Keeps the window answering while a level loads, and says whether it has been asked to close.
[[nodiscard]] bool quit_requested();

}  // namespace firsthand
