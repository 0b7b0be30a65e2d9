#include "platform/controls.h"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace firsthand {
namespace {

using enum Button::Kind;

// SDL gives places in the desktop's units.
vec2 in_pixels(Uint32 window_id, ivec2 place) {
    SDL_Window* window = SDL_GetWindowFromID(window_id);
    if (window == nullptr) return place;
    ivec2 size(0);
    ivec2 pixels(0);
    SDL_GetWindowSize(window, &size.x, &size.y);
    SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
    return vec2(place) * vec2(pixels) / vec2(glm::max(size, 1));
}

}  // namespace

void Controls::set_mode(Mode mode) {
    if (std::exchange(mode_, mode) == mode) return;
    down_.clear();
    sprinting_ = false;
    settling_ = true;
    repeater_.update(gamepads_.tilt(Gamepads::Stick::left, tuning_.move), true, 0);
    SDL_SetRelativeMouseMode(mode == Mode::play ? SDL_TRUE : SDL_FALSE);
    if (SDL_WasInit(SDL_INIT_VIDEO) != 0) (mode == Mode::typing ? SDL_StartTextInput : SDL_StopTextInput)();
}

Input Controls::poll(double seconds) {
    Input input;
    requests_ = {};
    is_key_fresh_ = false;
    const bool was_settling = std::exchange(settling_, false);
    for (SDL_Event event; !must_stop() && SDL_PollEvent(&event) != 0;) handle(event, input);
    if (was_settling || settling_) {
        input.turn = {0, 0};
        std::erase_if(requests_.menu, [](const MenuEvent& event) { return event.kind == MenuEvent::Kind::point; });
    }
    if (is_playing()) {
        add_held(input);
        add_sticks(input, seconds);
    }
    if (mode_ == Mode::menu) step_with_pad(seconds);
    requests_.hurry_time = down_.contains({key, SDL_SCANCODE_F4});
    if (!gamepads_.any()) preferred_ = Device::keyboard;
    return input;
}

bool Controls::must_stop() const {
    if (requests_.pause || requests_.toggle_panel || requests_.caught || is_key_fresh_) return true;
    if (requests_.menu.empty()) return false;
    const MenuEvent::Kind last = requests_.menu.back().kind;
    return last == MenuEvent::Kind::accept || last == MenuEvent::Kind::back || last == MenuEvent::Kind::release;
}

void Controls::handle(const SDL_Event& event, Input& input) {
    if (onlooker_) onlooker_(event);
    if (const std::optional<ButtonChange> changed = gamepads_.handle(event)) change(*changed, input);
    switch (event.type) {
        case SDL_QUIT: requests_.quit = true; break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: handle_key(event, input); break;
        case SDL_CONTROLLERDEVICEADDED: preferred_ = Device::gamepad; break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(down_, [](Button button) { return button.device() == Device::gamepad; });
            break;
        case SDL_CONTROLLERAXISMOTION:
            if (std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) preferred_ = Device::gamepad;
            break;
        case SDL_WINDOWEVENT:
            // SDL lets the mouse go while another window has the focus, and takes it again after.
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) down_.clear();
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) settling_ = true;
            break;
        default: handle_mouse(event, input);
    }
}

void Controls::handle_key(const SDL_Event& event, Input& input) {
    const Button button{key, event.key.keysym.scancode};
    const bool alt_enter = button.code == SDL_SCANCODE_RETURN && (event.key.keysym.mod & KMOD_ALT) != 0;
    const bool is_printable = event.key.keysym.sym >= ' ' && event.key.keysym.sym <= '~';
    is_key_fresh_ = mode_ == Mode::typing && event.type == SDL_KEYDOWN && !is_printable;
    if (event.key.repeat == 0) {
        change({alt_enter ? Button{key, SDL_SCANCODE_F11} : button, event.type == SDL_KEYDOWN}, input);
    } else if (mode_ == Mode::menu && down_.contains(button)) {
        const std::optional<MenuEvent::Kind> meaning = menu_meaning(button, false, bindings_);
        if (meaning && *meaning <= MenuEvent::Kind::rightward) requests_.menu.push_back({*meaning});
    }
}

void Controls::handle_mouse(const SDL_Event& event, Input& input) {
    std::vector<MenuEvent>& menu = requests_.menu;
    if (event.type == SDL_MOUSEMOTION) {
        const SDL_MouseMotionEvent& motion = event.motion;
        if (mode_ == Mode::play || (mode_ == Mode::panel && (motion.state & SDL_BUTTON_RMASK) != 0))
            input.turn -= dvec2(motion.xrel, tuning_.invert_mouse ? -motion.yrel : motion.yrel) * tuning_.mouse_speed;
        if (mode_ != Mode::menu) return;
        if (!menu.empty() && menu.back().kind == MenuEvent::Kind::point) menu.pop_back();
        menu.push_back({MenuEvent::Kind::point, in_pixels(motion.windowID, {motion.x, motion.y})});
    } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
        if (mode_ == Mode::menu) menu.push_back({MenuEvent::Kind::wheel, {0, -event.wheel.y}});
        for (const bool down : {true, false}) change({{wheel, event.wheel.y > 0 ? 1 : -1}, down}, input);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        const SDL_MouseButtonEvent& click = event.button;
        const bool down = event.type == SDL_MOUSEBUTTONDOWN;
        if (mode_ == Mode::menu && click.button == SDL_BUTTON_LEFT) {
            menu.push_back({down ? MenuEvent::Kind::press : MenuEvent::Kind::release,
                            in_pixels(click.windowID, {click.x, click.y})});
        }
        change({{mouse, click.button}, down}, input);
    }
}

void Controls::change(const ButtonChange& change, Input& input) {
    const Button button = change.button;
    const bool is_mouse = button.kind == mouse || button.kind == wheel;
    if (!change.down) down_.erase(button);
    if (!change.down || (is_mouse && mode_ != Mode::play && mode_ != Mode::listening)) return;
    down_.insert(button);
    preferred_ = button.device();
    if (mode_ == Mode::listening) {
        requests_.caught = button;
        return;
    }
    if (press_reserved(button)) return;
    if (is_playing()) {
        press_in_game(button, input);
    } else if (mode_ == Mode::menu) {
        const bool shifted = down_.contains({key, SDL_SCANCODE_LSHIFT}) || down_.contains({key, SDL_SCANCODE_RSHIFT});
        if (const auto meaning = menu_meaning(button, shifted, bindings_)) requests_.menu.push_back({*meaning});
    }
}

bool Controls::press_reserved(Button button) {
    constexpr std::array<std::pair<Button, bool Requests::*>, 8> reserved{{
        {{key, SDL_SCANCODE_ESCAPE}, &Requests::pause},
        {{pad, SDL_CONTROLLER_BUTTON_START}, &Requests::pause},
        {{key, SDL_SCANCODE_F1}, &Requests::toggle_panel},
        {{key, SDL_SCANCODE_F2}, &Requests::toggle_free_camera},
        {{key, SDL_SCANCODE_F3}, &Requests::toggle_look},
        {{key, SDL_SCANCODE_F5}, &Requests::quick_save},
        {{key, SDL_SCANCODE_F9}, &Requests::quick_load},
        {{key, SDL_SCANCODE_F11}, &Requests::toggle_fullscreen},
    }};
    if (button == reserved[0].first && !is_playing()) return false;  // There, Escape means back.
    const auto* found = std::ranges::find_if(reserved, [&](const auto& each) { return each.first == button; });
    if (found != reserved.end()) requests_.*found->second = true;
    return found != reserved.end();
}

void Controls::press_in_game(Button button, Input& input) {
    for (const Bindable& binding : bindings_) {
        if (std::ranges::count(binding.buttons, button) == 0) continue;
        if (binding.effect == Bindable::Effect::action) input.pressed.set(static_cast<Action>(binding.amount), true);
        if (binding.effect == Bindable::Effect::slot) input.slot = binding.amount;
        if (binding.effect == Bindable::Effect::cycle) input.cycle += binding.amount;
        if (binding.name == "sprint" && button.device() == Device::gamepad) sprinting_ = true;
    }
}

void Controls::add_held(Input& input) const {
    for (const Bindable& binding : bindings_) {
        if (std::ranges::none_of(binding.buttons, [&](Button button) { return down_.contains(button); })) continue;
        if (binding.effect == Bindable::Effect::move_right) input.move.x += binding.amount;
        if (binding.effect == Bindable::Effect::move_forward) input.move.y += binding.amount;
        if (binding.effect == Bindable::Effect::action) input.held.set(static_cast<Action>(binding.amount), true);
    }
}

void Controls::add_sticks(Input& input, double seconds) {
    const dvec2 turn_rate(-220, tuning_.invert_stick ? -150 : 150);  // Degrees a second at full tilt, right and up.
    const dvec2 move = gamepads_.tilt(Gamepads::Stick::left, tuning_.move);
    input.move += move;
    input.turn += gamepads_.tilt(Gamepads::Stick::right, tuning_.look) * turn_rate * tuning_.stick_speed * seconds;
    sprinting_ = sprinting_ && move != dvec2(0);
    if (sprinting_) input.held.set(Action::sprint, true);
}

void Controls::step_with_pad(double seconds) {
    const auto held = [&](int code) { return down_.contains({pad, code}) ? 1 : 0; };
    const dvec2 cross(held(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - held(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                      held(SDL_CONTROLLER_BUTTON_DPAD_UP) - held(SDL_CONTROLLER_BUTTON_DPAD_DOWN));
    const dvec2 direction = cross + gamepads_.tilt(Gamepads::Stick::left, {tuning_.move.dead_zone});
    if (const auto step = repeater_.update(direction, cross != dvec2(0), seconds)) requests_.menu.push_back({*step});
}

bool quit_requested() {
    SDL_PumpEvents();
    return SDL_HasEvent(SDL_QUIT) == SDL_TRUE;
}

}  // namespace firsthand
