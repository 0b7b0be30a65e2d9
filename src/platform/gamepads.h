#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/math.h"
#include "platform/button.h"

union SDL_Event;
struct _SDL_GameController;  // NOLINT(bugprone-reserved-identifier): it is SDL's name.

namespace firsthand {

struct StickShape {
    double dead_zone = 0.18;  // Too low lets a worn stick drift; too high loses fine control.
    double curve = 1;         // The power that the tilt is raised to. Above 1 is finer near the centre.
};

// Drift near the centre is nothing, and full tilt has length 1 in every direction.
[[nodiscard]] dvec2 shape_stick(const dvec2& raw, const StickShape& shape);

struct ButtonChange {
    Button button;
    bool down;
};

// Every gamepad that is plugged in, as one.
class Gamepads {
public:
    enum class Stick : std::uint8_t { left, right };

    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    // Opens and closes pads. A trigger counts as a button.
    std::optional<ButtonChange> handle(const SDL_Event& event);

    // Right and up.
    [[nodiscard]] dvec2 tilt(Stick stick, const StickShape& shape) const;

    // From 0 to 1, for a moment. A pad with no motors does nothing.
    void rumble(float strength);

    [[nodiscard]] bool any() const { return !pads_.empty(); }

private:
    using Pad = std::unique_ptr<_SDL_GameController, void (*)(_SDL_GameController*)>;

    std::optional<ButtonChange> move_axis(int axis, double value);

    std::vector<Pad> pads_;
    std::array<bool, 2> pulled_{};
};

}  // namespace firsthand
