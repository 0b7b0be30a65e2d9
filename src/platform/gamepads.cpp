#include "platform/gamepads.h"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace firsthand {

dvec2 shape_stick(const dvec2& raw, const StickShape& shape) {
    constexpr double full = 0.92;  // Worn sticks do not reach 1.
    const double tilt = glm::length(raw);
    if (tilt <= shape.dead_zone) return dvec2(0);
    return raw / tilt * std::pow(std::min((tilt - shape.dead_zone) / (full - shape.dead_zone), 1.0), shape.curve);
}

Gamepads::Gamepads() {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // By position, like the keys.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Gamepads::~Gamepads() {
    pads_.clear();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::optional<ButtonChange> Gamepads::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED:
            if (Pad pad{SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose})
                pads_.push_back(std::move(pad));
            return std::nullopt;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(pads_, [](const Pad& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
            pulled_ = {};
            return std::nullopt;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            return ButtonChange{{Button::Kind::pad, event.cbutton.button}, event.type == SDL_CONTROLLERBUTTONDOWN};
        case SDL_CONTROLLERAXISMOTION: return move_axis(event.caxis.axis, event.caxis.value / 32767.0);
        default: return std::nullopt;
    }
}

// It lets go nearer to rest than it takes hold, so that a trembling finger does not fire again.
std::optional<ButtonChange> Gamepads::move_axis(int axis, double value) {
    if (axis != SDL_CONTROLLER_AXIS_TRIGGERLEFT && axis != SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return std::nullopt;
    bool& pulled = pulled_[axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT];
    const bool down = value > (pulled ? 0.25 : 0.4);
    if (std::exchange(pulled, down) == down) return std::nullopt;
    return ButtonChange{{Button::Kind::trigger, axis}, down};
}

void Gamepads::rumble(float strength) {
    constexpr Uint32 milliseconds = 80;
    const auto amount = static_cast<Uint16>(std::clamp(strength, 0.0f, 1.0f) * UINT16_MAX);
    for (const Pad& pad : pads_) SDL_GameControllerRumble(pad.get(), amount, amount / 2, milliseconds);
}

dvec2 Gamepads::tilt(Stick stick, const StickShape& shape) const {
    const bool is_left = stick == Stick::left;
    dvec2 sum(0);
    for (const Pad& pad : pads_) {
        const dvec2 raw(
            SDL_GameControllerGetAxis(pad.get(), is_left ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX),
            -SDL_GameControllerGetAxis(pad.get(), is_left ? SDL_CONTROLLER_AXIS_LEFTY : SDL_CONTROLLER_AXIS_RIGHTY));
        sum += shape_stick(raw / 32767.0, shape);
    }
    return sum;
}

}  // namespace firsthand
