#pragma once

#include <array>
#include <span>
#include <vector>

#include "assets/image.h"

namespace firsthand {

// Colours are linear.
struct Sky {
    enum class Kind : std::uint8_t { procedural, plain, panorama, cubemap };

    Kind kind = Kind::procedural;
    std::array<const Image*, 6> images{};  // The panorama, or the six faces.
    vec3 tint{1};                          // Dims images and fog by the time of day.
    vec3 zenith{0};                        // The procedural sky's colours. A plain sky is all `horizon`.
    vec3 horizon{0};
    vec3 ground{0};
    vec3 to_sun{0, 1, 0};  // The moon is opposite.
    vec3 sun{0};
    float night = 0;  // From 0 to 1: how much the moon and stars show.

    bool operator==(const Sky&) const = default;
};

// What lies in a direction, without the sun, moon and stars. An image is read at about `detail` pixels a quarter turn.
[[nodiscard]] vec3 sky_color(const Sky& sky, const vec3& direction, int detail);

// The same, as it lights the level.
[[nodiscard]] vec3 sky_light(const Sky& sky, const vec3& direction);

// Six faces whose mipmaps are blurred as by ever rougher surfaces.
using Reflections = std::array<Image, 6>;
[[nodiscard]] Reflections reflections_of(const Sky& sky);

// From 0 to 1, with `period` lumps each way over the unit square, whose edges match.
[[nodiscard]] float value_noise(const vec2& uv, int period);

// Seamless noise for the procedural sky's clouds.
[[nodiscard]] Image cloud_image();

// The i-th of `count` directions that are spread evenly from straight up to straight down.
[[nodiscard]] vec3 spread_direction(int i, int count);

// A rotation whose y axis is `axis`.
[[nodiscard]] mat3 frame_around(const vec3& axis);

}  // namespace firsthand
