#include "scenery/effect_images.h"

#include "scenery/sky.h"

namespace firsthand {
namespace {

float lumps(const vec2& uv) {
    return value_noise(uv, 5) * 0.55f + value_noise(uv, 11) * 0.3f + value_noise(uv, 23) * 0.15f;
}

// A bright core in a wide halo, that is nothing at 1.
float glare(float radius) {
    const float halo = std::max(1 - radius, 0.0f);
    return std::min(0.45f * halo * halo + 0.7f * halo * std::exp(-6 * radius * radius), 1.0f);
}

// Bright threads on a darker ground. It tiles.
float eddies(const vec2& uv) {
    const float ridge = 1 - std::abs(2 * value_noise(uv, 4) - 1);
    return glm::clamp(0.05f + 0.5f * ridge * ridge * ridge + 0.75f * lumps(uv), 0.0f, 1.0f);
}

// A keen edge near 0, and a streaked wash that thins to nothing at 1.
float wake(float across) {
    const float streaks = 0.7f + 0.3f * value_noise({0.5f, across}, 17);
    const float wash = 0.6f * streaks * (1 - glm::smoothstep(0.0f, 0.97f, across));
    return glm::smoothstep(0.01f, 0.05f, across) *
           std::min(wash + 0.55f * (1 - glm::smoothstep(0.05f, 0.18f, across)), 1.0f);
}

// Its brightness and its alpha.
vec2 texel_of(EffectImage which, const vec2& uv) {
    const vec2 at = uv * 2.0f - 1.0f;
    const float radius = glm::length(at) * 1.04f;
    switch (which) {
        case EffectImage::glow: return {1, glare(radius)};
        case EffectImage::ray: return {1, glare(std::abs(at.y) * 1.04f)};
        case EffectImage::puff:
            return {0.7f + 0.3f * lumps(uv), (1 - glm::smoothstep(0.1f, 1.0f, radius)) *
                                                 glm::smoothstep(0.05f, 0.8f, lumps(uv) + 0.2f * (1 - radius))};
        case EffectImage::swirl: return {eddies(uv), 1};
        case EffectImage::sweep: return {1, wake(uv.y)};
        case EffectImage::scorch: break;
    }
    // A black pit with a chipped rim, in a burst of soot.
    const float streaks = value_noise(direction_or(at, vec2(1, 0)) * 0.45f + 0.5f, 9);
    const float ragged = radius * (0.85f + 0.3f * lumps(uv));
    const float soot = 1 - glm::smoothstep(0.2f, 0.55f + 0.45f * streaks, radius);
    const float rim = glm::smoothstep(0.17f, 0.25f, ragged) * (1 - glm::smoothstep(0.27f, 0.4f, ragged));
    return {glm::smoothstep(0.15f, 0.3f, ragged) * (0.35f + 0.65f * rim),
            std::max(soot * (0.6f + 0.4f * lumps(uv)), 1 - glm::smoothstep(0.28f, 0.38f, ragged))};
}

}  // namespace

Image make_effect_image(EffectImage which) {
    constexpr int side = 64;
    std::vector<std::uint32_t> pixels;
    for (int i = 0; i < side * side; ++i) {
        const vec2 texel = texel_of(which, (vec2(i % side, i / side) + 0.5f) / float{side});
        pixels.push_back(pack_texel({vec3(texel.x), texel.y}, PixelFormat::srgb));
    }
    return make_image(ivec2(side), PixelFormat::srgb, std::move(pixels));
}

}  // namespace firsthand
