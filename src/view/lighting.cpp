#include "view/lighting.h"

#include <algorithm>
#include <numbers>

namespace firsthand {
namespace {

constexpr Sun daylight{.color = {{1.0f, 0.96f, 0.88f}}, .intensity = 0.9f};

Sky sky_of(const Entities& entities, const vec3& to_sun) {
    if (const auto* environment = entities.only<Environment>(); environment != nullptr && environment->background) {
        return {.kind = Sky::Kind::plain, .horizon = to_linear(environment->background->srgb)};
    }
    if (const auto* skybox = entities.only<Skybox>()) {
        if (skybox->path.asset != no_index) return {Sky::Kind::panorama, {skybox->path.asset}};
        Sky sky{Sky::Kind::cubemap};
        std::ranges::transform(Skybox::faces, sky.images.begin(), [&](auto face) { return (skybox->*face).asset; });
        if (std::ranges::count(sky.images, no_index) == 0) return sky;
    }
    const float noon = glm::smoothstep(0.0f, 0.35f, std::abs(to_sun.y));
    return {.zenith = glm::mix(vec3(0.09f, 0.16f, 0.38f), vec3(0.12f, 0.29f, 0.72f), noon),
            .horizon = glm::mix(vec3(0.85f, 0.55f, 0.36f), vec3(0.64f, 0.75f, 0.87f), noon),
            .ground = vec3(0.24f, 0.28f, 0.33f)};
}

// The mean of an image's rows, each weighted by weight(0 at the top to 1 at the bottom).
template <class Weight>
vec3 mean_of(const Image& image, const Weight& weight) {
    std::size_t level = 0;
    while (std::max(image.level_size(level).x, image.level_size(level).y) > 32) ++level;
    const ivec2 size = image.level_size(level);
    vec4 sum(0, 0, 0, 1e-9f);
    for (int y = 0; y < size.y; ++y) {
        const float share = weight((static_cast<float>(y) + 0.5f) / static_cast<float>(size.y));
        for (int x = 0; x < size.x; ++x) sum += vec4(glm::min(vec3(image.texel(level, {x, y})), 2.0f), 1) * share;
    }
    return vec3(sum) / sum.a;
}

// The light that the sky alone gives a level surface.
vec3 skylight(const Sky& sky, const Content& content) {
    const auto upper_half = [](float v) { return std::max(std::sin(2 * std::numbers::pi_v<float> * v), 0.0f); };
    switch (sky.kind) {
        case Sky::Kind::procedural: return glm::mix(sky.zenith, sky.horizon, 0.6f);
        case Sky::Kind::plain: return sky.horizon;
        case Sky::Kind::panorama: return mean_of(content.images[sky.images[0]], upper_half);
        case Sky::Kind::cubemap: break;
    }
    vec3 light = mean_of(content.images[sky.images[2]], [](float) { return 1.0f; }) * 0.56f;
    for (const int side : {0, 1, 4, 5}) light += mean_of(content.images[sky.images[side]], upper_half) * 0.11f;
    return light;
}

}  // namespace

Lighting lighting_of(const Entities& entities, const Content& content) {
    const Sun& sun = entities.only<Sun>() != nullptr ? *entities.only<Sun>() : daylight;
    Lighting lighting{direction_or(vec3(-sun.direction), up), to_linear(sun.color.srgb) * sun.intensity};
    lighting.sky = sky_of(entities, lighting.to_sun);

    // Walls and ground hide some of the sky, and give back some of its light and the sun's in their own, warmer colour.
    constexpr vec3 surroundings(0.30f, 0.26f, 0.21f);
    const vec3 sky = skylight(lighting.sky, content);
    lighting.from_below = surroundings * (sky * 0.6f + lighting.sun * std::max(lighting.to_sun.y, 0.0f));
    lighting.from_above = sky * 0.5f + lighting.from_below * 0.5f;
    if (const auto* environment = entities.only<Environment>(); environment != nullptr && environment->ambient) {
        lighting.from_above = lighting.from_below = to_linear(environment->ambient->srgb);
    }
    return lighting;
}

}  // namespace firsthand
