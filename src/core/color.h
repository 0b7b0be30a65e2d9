#pragma once

#include <cmath>
#include <cstdint>

#include "core/math.h"

// People write colours in sRGB, and light adds up in linear colour.
namespace firsthand {

[[nodiscard]] inline float to_linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : std::pow((srgb + 0.055f) / 1.055f, 2.4f);
}

[[nodiscard]] inline float to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

// A colour brighter than white keeps its hue and scales: "4 2 0" is four times "1 0.5 0".
[[nodiscard]] inline vec3 to_linear(const vec3& srgb) {
    const float gain = glm::max(1.0f, largest(srgb));
    return vec3(to_linear(srgb.r / gain), to_linear(srgb.g / gain), to_linear(srgb.b / gain)) * gain;
}

[[nodiscard]] inline vec3 to_srgb(const vec3& linear) {
    return {to_srgb(linear.r), to_srgb(linear.g), to_srgb(linear.b)};
}

using Rgba8 = glm::vec<4, std::uint8_t>;

// Rounds each channel from 0..1 to a byte. NaN becomes 0.
[[nodiscard]] inline Rgba8 to_bytes(const vec4& color) {
    return {glm::min(glm::max(vec4(0), color), vec4(1)) * 255.0f + 0.5f};
}

}  // namespace firsthand
