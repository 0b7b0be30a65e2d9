#include "scenery/lighting.h"

#include <algorithm>

namespace firsthand {
namespace {

// The sky when the sun is at some height, which is the sine of its angle above the horizon.
struct Hour {
    float height;
    vec3 zenith;
    vec3 horizon;
    vec3 sun;
};

constexpr std::array<Hour, 6> hours{{
    {-0.30f, {0.003f, 0.006f, 0.018f}, {0.012f, 0.018f, 0.040f}, {0, 0, 0}},
    {-0.10f, {0.014f, 0.024f, 0.080f}, {0.110f, 0.070f, 0.120f}, {0, 0, 0}},
    {0.00f, {0.060f, 0.095f, 0.250f}, {0.720f, 0.300f, 0.160f}, {0.55f, 0.16f, 0.04f}},
    {0.10f, {0.095f, 0.180f, 0.440f}, {0.860f, 0.540f, 0.330f}, {0.95f, 0.50f, 0.22f}},
    {0.25f, {0.115f, 0.260f, 0.620f}, {0.740f, 0.700f, 0.700f}, {1.00f, 0.80f, 0.58f}},
    {0.50f, {0.120f, 0.290f, 0.720f}, {0.620f, 0.740f, 0.880f}, {1.00f, 1.00f, 1.00f}},
}};

constexpr vec3 moonlight(0.07f, 0.10f, 0.18f);
constexpr Sun usual_sun{.color = {{1.0f, 0.96f, 0.88f}}, .intensity = 1.3f};

Hour hour_at(float height) {
    const auto* after =
        std::find_if(hours.begin() + 1, hours.end() - 1, [&](const Hour& hour) { return hour.height > height; });
    const Hour& before = *(after - 1);
    const float share = std::clamp((height - before.height) / (after->height - before.height), 0.0f, 1.0f);
    return {height, glm::mix(before.zenith, after->zenith, share), glm::mix(before.horizon, after->horizon, share),
            glm::mix(before.sun, after->sun, share)};
}

// It rises along +X, passes to the +Z side of overhead, and sets along -X.
vec3 sun_at(double hour, const Environment& environment) {
    const auto since_sunrise = [&](double h) {
        return h - environment.sunrise.hour - 24 * std::floor((h - environment.sunrise.hour) / 24);
    };
    const double day = std::clamp(since_sunrise(environment.sunset.hour), 0.1, 23.9);
    const double now = since_sunrise(hour);
    const auto [sin, cos] = sin_cos(now < day ? 180 * now / day : 180 + 180 * (now - day) / (24 - day));
    const SinCos tilt = sin_cos(25);
    return {cos, sin * tilt.cos, sin * tilt.sin};
}

Sky sky_of(const Entities& entities, const Content& content) {
    if (const std::optional<Color> background = entities.only_or_default<Environment>().background) {
        return {.kind = Sky::Kind::plain, .horizon = to_linear(background->srgb)};
    }
    const auto skybox = entities.only_or_default<Skybox>();
    const auto image = [&](const FileName& file) {
        return file.asset != no_index ? &content.images[file.asset] : nullptr;
    };
    if (image(skybox.path) != nullptr) return {Sky::Kind::panorama, {image(skybox.path)}};
    Sky sky{Sky::Kind::cubemap};
    std::ranges::transform(Skybox::faces, sky.images.begin(), [&](auto face) { return image(skybox.*face); });
    return std::ranges::count(sky.images, nullptr) == 0 ? sky : Sky{};
}

vec3 light_on_level_ground(const Sky& sky) {
    constexpr int samples = 32;
    vec3 sum(0);
    for (int i = 0; i < samples; ++i)
        sum += sky_light(sky, spread_direction(i, 2 * samples)) * spread_direction(i, 2 * samples).y;
    return sum * (2.0f / samples);
}

}  // namespace

Daylight::Daylight(const Entities& entities, const Content& content, bool has_lamps)
    : environment_(entities.only_or_default<Environment>()), sky_(sky_of(entities, content)) {
    const Sun* given = entities.only<Sun>();
    const Sun& sun = given != nullptr ? *given : usual_sun;
    to_sun_ = direction_or(vec3(-sun.direction), up);
    const bool is_off = given != nullptr && !entities.enabled(entities.all<Sun>().back().id);
    noon_ = is_off ? vec3(0) : to_linear(sun.color.srgb) * sun.intensity;
    casts_shadows_ = sun.shadows;
    has_sun_ = given != nullptr || !has_lamps;
    visit_model_lights(entities, content, [&](const ModelLight& light, const dmat4& transform) {
        if (!light.is_sun || given != nullptr) return;
        to_sun_ = direction_or(mat3(transform) * -light.direction, up);
        noon_ = light.color;
        has_sun_ = true;
    });
}

Lighting Daylight::at(std::optional<double> hour) const {
    Lighting lighting{.to_sun = to_sun_, .sun = has_sun_ ? noon_ : vec3(0), .sky = sky_};
    Sky& sky = lighting.sky;
    sky.to_sun = hour ? sun_at(*hour, environment_) : (has_sun_ ? to_sun_ : -to_sun_);
    const Hour now = hour_at(hour || !has_sun_ ? sky.to_sun.y : std::abs(to_sun_.y));
    sky.sun = hour ? noon_ * now.sun : lighting.sun;
    if (hour) {
        // Both fade out at the horizon, so that the shadows change sides unseen.
        const bool is_day = now.height >= 0;
        lighting.to_sun = is_day ? sky.to_sun : -sky.to_sun;
        lighting.sun = is_day ? sky.sun * glm::smoothstep(0.0f, 0.04f, now.height)
                              : moonlight * glm::smoothstep(0.0f, 0.2f, -now.height);
        const vec3 tint = (now.zenith * 3.0f + now.horizon) / (hours.back().zenith * 3.0f + hours.back().horizon);
        sky.tint = glm::mix(tint, vec3(tint.g), 0.4f) * std::pow(tint.g, 0.25f);
    }
    if (sky.kind == Sky::Kind::procedural) {
        sky.zenith = now.zenith;
        sky.horizon = now.horizon;
        sky.ground = glm::mix(now.horizon, now.zenith, 0.2f) * vec3(0.42f, 0.41f, 0.39f);
        sky.night = glm::smoothstep(0.0f, 0.22f, -now.height);
    }

    constexpr vec3 ground(0.30f, 0.27f, 0.22f);
    lighting.from_above = light_on_level_ground(sky);
    lighting.from_below = ground * (lighting.from_above + lighting.sun * std::max(lighting.to_sun.y, 0.0f));
    if (environment_.ambient)
        lighting.from_above = lighting.from_below = to_linear(environment_.ambient->srgb) * sky.tint;
    if (environment_.fog) lighting.fog = to_linear(environment_.fog->color.srgb) * sky.tint;
    return lighting;
}

}  // namespace firsthand
