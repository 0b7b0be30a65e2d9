#pragma once

#include "ui/document.h"

// Finding controls by where they were painted. A control with a label is as large as its label.
namespace firsthand {

// The outermost of a control's hotspots, or with `own` the control's alone. Null if it is hidden.
[[nodiscard]] const Hotspot* hotspot_of(std::span<const Hotspot> hotspots, std::size_t control, bool own = false);

[[nodiscard]] std::optional<std::size_t> control_at(std::span<const Hotspot> hotspots, vec2 point);

// The nearest control in a direction. With `wraps`, past the last comes the furthest the other way.
[[nodiscard]] std::optional<std::size_t> control_toward(std::span<const Hotspot> hotspots, std::size_t from,
                                                        vec2 direction, bool wraps);

}  // namespace firsthand
