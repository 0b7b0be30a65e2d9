#pragma once

#include <memory>
#include <vector>

#include "platform/input.h"

union SDL_Event;
struct _SDL_GameController;  // NOLINT(bugprone-reserved-identifier): it is SDL's name.

namespace firsthand {

// Drift near the centre is nothing, and full tilt has length 1 in every direction.
[[nodiscard]] dvec2 shape_stick(const dvec2& raw);

// Every gamepad that is plugged in, as one.
class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    // Returns true if the event shows a pad being plugged in or used.
    bool handle(const SDL_Event& event);

    // Adds what the pads did over the last `seconds`.
    void add_to(Input& input, double seconds);

    [[nodiscard]] bool any() const { return !pads_.empty(); }

private:
    using Pad = std::unique_ptr<_SDL_GameController, void (*)(_SDL_GameController*)>;

    std::vector<Pad> pads_;
    Actions pressed_;
    bool sprinting_ = false;  // A stick is awkward to hold in, so a click sprints until the stick is let go.
};

}  // namespace firsthand
