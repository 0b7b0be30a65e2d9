#include "platform/menu_keys.h"

#include <SDL.h>

#include <algorithm>

namespace firsthand {
namespace {

using Kind = MenuEvent::Kind;

constexpr auto fixed_meanings = std::to_array<std::pair<Button, Kind>>({
    {{Button::Kind::key, SDL_SCANCODE_UP}, Kind::upward},
    {{Button::Kind::key, SDL_SCANCODE_DOWN}, Kind::downward},
    {{Button::Kind::key, SDL_SCANCODE_LEFT}, Kind::leftward},
    {{Button::Kind::key, SDL_SCANCODE_RIGHT}, Kind::rightward},
    {{Button::Kind::key, SDL_SCANCODE_RETURN}, Kind::accept},
    {{Button::Kind::key, SDL_SCANCODE_KP_ENTER}, Kind::accept},
    {{Button::Kind::key, SDL_SCANCODE_SPACE}, Kind::accept},
    {{Button::Kind::key, SDL_SCANCODE_ESCAPE}, Kind::back},
    {{Button::Kind::key, SDL_SCANCODE_TAB}, Kind::next},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_DPAD_UP}, Kind::upward},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, Kind::downward},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, Kind::leftward},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, Kind::rightward},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_A}, Kind::accept},
    {{Button::Kind::pad, SDL_CONTROLLER_BUTTON_B}, Kind::back},
});

std::optional<Kind> step_toward(const dvec2& direction) {
    if (glm::length(direction) < 0.5) return std::nullopt;
    if (std::abs(direction.x) > std::abs(direction.y)) return direction.x > 0 ? Kind::rightward : Kind::leftward;
    return direction.y > 0 ? Kind::upward : Kind::downward;
}

}  // namespace

std::optional<Kind> menu_meaning(Button button, bool shifted, const Bindings& bindings) {
    for (const auto& [fixed, meaning] : fixed_meanings) {
        if (fixed == button) return meaning == Kind::next && shifted ? Kind::previous : meaning;
    }
    for (const Bindable& binding : bindings) {
        if (std::ranges::count(binding.buttons, button) == 0) continue;
        if (binding.name == "use") return Kind::accept;
        if (binding.effect == Bindable::Effect::move_right) return step_toward({binding.amount, 0});
        if (binding.effect == Bindable::Effect::move_forward) return step_toward({0, binding.amount});
    }
    return std::nullopt;
}

std::optional<Kind> StepRepeater::update(const dvec2& direction, bool stepped, double seconds) {
    constexpr double first_wait = 0.4;
    constexpr double later_wait = 0.09;
    const std::optional<Kind> step = step_toward(direction);
    if (std::exchange(held_, step) != step) {
        wait_ = first_wait;
        return stepped ? std::nullopt : step;
    }
    wait_ -= seconds;
    if (wait_ > 0) return std::nullopt;
    wait_ = later_wait;
    return step;
}

}  // namespace firsthand
