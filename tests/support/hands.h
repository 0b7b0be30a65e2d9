#pragma once

#include <SDL.h>

#include "core/assert.h"
#include "core/math.h"

// A player's hands: they feed SDL's own queue, and plug in its virtual gamepad.
namespace firsthand::test {

inline void key(SDL_Scancode code, bool down) {
    SDL_Event event{.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {.scancode = code}}};
    SDL_PushEvent(&event);
}

inline void move_mouse(ivec2 by) {
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION, .xrel = by.x, .yrel = by.y}};
    SDL_PushEvent(&event);
}

inline void mouse_button(Uint8 which, bool down, ivec2 at = {}) {
    SDL_Event event{
        .button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = which, .x = at.x, .y = at.y}};
    SDL_PushEvent(&event);
}

inline void turn_wheel(int notches_up) {
    SDL_Event event{.wheel = {.type = SDL_MOUSEWHEEL, .y = notches_up}};
    SDL_PushEvent(&event);
}

inline void window_event(SDL_WindowEventID what) {
    SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)}};
    SDL_PushEvent(&event);
}

// The controls must poll once before it can be used.
class VirtualPad {
public:
    VirtualPad() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                  .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                  .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                  .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                  .userdata = &hardest_rumble,
                                                  .Rumble = [](void* hardest, Uint16 low, Uint16) {
                                                      *static_cast<Uint16*>(hardest) =
                                                          std::max(*static_cast<Uint16*>(hardest), low);
                                                      return 0;
                                                  }};
        device_ = SDL_JoystickAttachVirtualEx(&description);
        expect(device_ >= 0, "SDL can make a virtual gamepad");
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() { SDL_JoystickDetachVirtual(device_); }

    void tilt(SDL_GameControllerAxis first_axis, dvec2 right_and_up) const {
        SDL_JoystickSetVirtualAxis(joystick(), first_axis, static_cast<Sint16>(right_and_up.x * 32767));
        SDL_JoystickSetVirtualAxis(joystick(), first_axis + 1, static_cast<Sint16>(right_and_up.y * -32767));
    }

    void pull(SDL_GameControllerAxis trigger, double share) const {
        SDL_JoystickSetVirtualAxis(joystick(), trigger, static_cast<Sint16>((2 * share - 1) * 32767));
    }

    void button(SDL_GameControllerButton which, bool down) const {
        SDL_JoystickSetVirtualButton(joystick(), which, down ? 1 : 0);
    }

    Uint16 hardest_rumble = 0;

private:
    [[nodiscard]] SDL_Joystick* joystick() const {
        return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device_));
    }

    int device_ = -1;
};

}  // namespace firsthand::test
