#pragma once

#include "core/math.h"

namespace firsthand {

// In pixels, from the top left.
struct Rect {
    vec2 low{0};
    vec2 high{0};

    [[nodiscard]] vec2 size() const { return high - low; }
    [[nodiscard]] vec2 center() const { return (low + high) * 0.5f; }
    [[nodiscard]] bool empty() const { return high.x <= low.x || high.y <= low.y; }
    [[nodiscard]] bool contains(vec2 p) const { return p.x >= low.x && p.y >= low.y && p.x < high.x && p.y < high.y; }
    [[nodiscard]] Rect grown(float margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] Rect moved(vec2 by) const { return {low + by, high + by}; }
    [[nodiscard]] Rect within(const Rect& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
};

}  // namespace firsthand
