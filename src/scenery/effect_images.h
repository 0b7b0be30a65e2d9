#pragma once

#include "assets/image.h"

namespace firsthand {

// What an effect looks like when it names no texture. Each is pale, to take the effect's colour.
enum class EffectImage : std::uint8_t { glow, puff, ray, scorch, swirl, sweep };
inline constexpr std::size_t effect_image_count = 6;

// Maps name them by numbers that no content reaches.
inline constexpr std::uint32_t first_effect_texture = 1U << 30;

[[nodiscard]] Image make_effect_image(EffectImage which);

}  // namespace firsthand
