#include "platform/gamepads.h"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace firsthand {
namespace {

constexpr std::array<std::pair<SDL_GameControllerButton, Action>, 3> buttons{{
    {SDL_CONTROLLER_BUTTON_A, Action::jump},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, Action::sprint},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Action::crouch},
}};

constexpr dvec2 turn_rate{-220, 150};  // Degrees a second at full tilt, right and up.

dvec2 stick(SDL_GameController* pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
    return shape_stick(dvec2(SDL_GameControllerGetAxis(pad, x), -SDL_GameControllerGetAxis(pad, y)) / 32767.0);
}

}  // namespace

dvec2 shape_stick(const dvec2& raw) {
    constexpr double dead = 0.18;
    constexpr double full = 0.92;  // Worn sticks do not reach 1.
    const double tilt = glm::length(raw);
    return tilt <= dead ? dvec2(0) : raw / tilt * std::min((tilt - dead) / (full - dead), 1.0);
}

Gamepads::Gamepads() {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // By position, like the keys.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Gamepads::~Gamepads() {
    pads_.clear();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

bool Gamepads::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED:
            if (Pad pad{SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose})
                pads_.push_back(std::move(pad));
            return any();
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(pads_, [](const Pad& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
            return false;
        case SDL_CONTROLLERBUTTONDOWN:
            for (const auto& [button, action] : buttons) {
                if (button == event.cbutton.button) pressed_.set(action, true);
            }
            return true;
        case SDL_CONTROLLERAXISMOTION: return std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
        default: return false;
    }
}

void Gamepads::add_to(Input& input, double seconds) {
    dvec2 move(0);
    for (const Pad& pad : pads_) {
        move += stick(pad.get(), SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
        const dvec2 look = stick(pad.get(), SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
        input.turn += look * glm::length(look) * turn_rate * seconds;  // Squared, for fine aim near the centre.
        for (const auto& [button, action] : buttons) {
            if (SDL_GameControllerGetButton(pad.get(), button) != 0) input.held.set(action, true);
        }
    }
    sprinting_ = (sprinting_ || pressed_.has(Action::sprint)) && move != dvec2(0);
    if (sprinting_) input.held.set(Action::sprint, true);
    input.move += move;
    input.pressed = input.pressed | std::exchange(pressed_, {});
}

}  // namespace firsthand
