#include "platform/controls.h"

#include <SDL.h>
#include <fmt/core.h>

#include <utility>

namespace firsthand {
namespace {

constexpr std::array<std::pair<SDL_Scancode, Action>, 4> action_keys{{
    {SDL_SCANCODE_SPACE, Action::jump},
    {SDL_SCANCODE_LSHIFT, Action::sprint},
    {SDL_SCANCODE_LCTRL, Action::crouch},
    {SDL_SCANCODE_C, Action::crouch},
}};

std::string key_name(SDL_Scancode key) {
    return SDL_GetKeyName(SDL_GetKeyFromScancode(key));
}

}  // namespace

Input Controls::poll(double seconds) {
    Input input;
    requests_ = {};
    const bool was_settling = std::exchange(settling_, false);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event, input);
    if (was_settling || settling_) input.turn = {0, 0};

    const auto either = [&](SDL_Scancode key, SDL_Scancode arrow) { return keys_[key] || keys_[arrow] ? 1 : 0; };
    input.move = {either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                  either(SDL_SCANCODE_W, SDL_SCANCODE_UP) - either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)};
    for (const auto& [key, action] : action_keys) {
        if (keys_[key]) input.held.set(action, true);
    }
    requests_.hurry_time = keys_[SDL_SCANCODE_F4];
    gamepads_.add_to(input, seconds);
    if (!gamepads_.any()) preferred_ = Device::keyboard;
    return input;
}

void Controls::capture_mouse(bool capture) {
    if (std::exchange(captured_, capture) == capture) return;
    SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
    settling_ = capture;
}

std::string Controls::prompt() const {
    if (preferred_ == Device::gamepad)
        return "Left stick: move   Right stick: look   A / Cross: jump   L3: sprint   R3: crouch";
    if (!captured_) return "Click: look around   Esc: quit";
    return fmt::format(
        "{}{}{}{}: move   Space: jump   Shift: sprint   {}: crouch   F2: fly   F3: look   F4: time   Esc: mouse",
        key_name(SDL_SCANCODE_W), key_name(SDL_SCANCODE_A), key_name(SDL_SCANCODE_S), key_name(SDL_SCANCODE_D),
        key_name(SDL_SCANCODE_C));
}

void Controls::handle(const SDL_Event& event, Input& input) {
    if (gamepads_.handle(event)) preferred_ = Device::gamepad;
    switch (event.type) {
        case SDL_QUIT: requests_.quit = true; break;
        case SDL_KEYDOWN: press_key(event, input); break;
        case SDL_KEYUP: keys_[event.key.keysym.scancode] = false; break;
        case SDL_MOUSEBUTTONDOWN: capture_mouse(true); break;
        case SDL_MOUSEMOTION:
            if (captured_) input.turn -= dvec2(event.motion.xrel, event.motion.yrel) * sensitivity_;
            break;
        case SDL_WINDOWEVENT:
            // SDL lets the mouse go while another window has the focus, and takes it again after.
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) keys_.reset();
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) settling_ = true;
            break;
        default: break;
    }
}

void Controls::press_key(const SDL_Event& event, Input& input) {
    if (event.key.repeat != 0) return;
    const SDL_Scancode pressed = event.key.keysym.scancode;
    keys_[pressed] = true;
    preferred_ = Device::keyboard;
    for (const auto& [key, action] : action_keys) {
        if (key == pressed) input.pressed.set(action, true);
    }
    const bool alt_enter = pressed == SDL_SCANCODE_RETURN && (event.key.keysym.mod & KMOD_ALT) != 0;
    if (pressed == SDL_SCANCODE_F11 || alt_enter) requests_.toggle_fullscreen = true;
    if (pressed == SDL_SCANCODE_F2) requests_.toggle_free_camera = true;
    if (pressed == SDL_SCANCODE_F3) requests_.toggle_look = true;
    if (pressed == SDL_SCANCODE_ESCAPE) {
        requests_.quit = requests_.quit || !captured_;
        capture_mouse(false);
    }
}

bool quit_requested() {
    SDL_PumpEvents();
    return SDL_HasEvent(SDL_QUIT) == SDL_TRUE;
}

}  // namespace firsthand
