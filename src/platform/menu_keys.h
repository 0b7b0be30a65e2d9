#pragma once

#include <optional>

#include "platform/bindings.h"
#include "ui/menu_event.h"

namespace firsthand {

// The arrows, Enter, Escape, Tab, the D-pad, A and B always work. So do the keys that are bound to moving and to use.
[[nodiscard]] std::optional<MenuEvent::Kind> menu_meaning(Button button, bool shifted, const Bindings& bindings);

// Turns a held stick or D-pad into steps, as a keyboard repeats a key.
class StepRepeater {
public:
    // `direction` is right and up. `stepped` says that its press has been counted already.
    std::optional<MenuEvent::Kind> update(const dvec2& direction, bool stepped, double seconds);

private:
    std::optional<MenuEvent::Kind> held_;
    double wait_ = 0;  // Seconds.
};

}  // namespace firsthand
