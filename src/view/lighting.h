#pragma once

#include <array>

#include "world/content.h"

namespace firsthand {

struct Sky {
    enum class Kind : std::uint8_t { procedural, plain, panorama, cubemap };

    Kind kind = Kind::procedural;
    std::array<std::uint32_t, 6> images{};  // The panorama, or the six faces.
    vec3 zenith{0};                         // The procedural sky's colours. A plain sky is all `horizon`.
    vec3 horizon{0};
    vec3 ground{0};
};

// A level's light and sky, in linear colour.
struct Lighting {
    vec3 to_sun{0, 1, 0};
    vec3 sun{0};
    vec3 from_above{0};  // Ambient light on a surface that faces straight up, and straight down.
    vec3 from_below{0};
    Sky sky;
};

[[nodiscard]] Lighting lighting_of(const Entities& entities, const Content& content);

}  // namespace firsthand
