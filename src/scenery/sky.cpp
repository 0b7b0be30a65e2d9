#include "scenery/sky.h"

#include <algorithm>
#include <numbers>

#include "core/color.h"
#include "core/hash.h"

namespace firsthand {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

// OpenGL's cubemap faces: where each one's u and v point, and which way it faces.
const std::array<mat3, 6> cube_faces{mat3(0, 0, -1, 0, -1, 0, 1, 0, 0), mat3(0, 0, 1, 0, -1, 0, -1, 0, 0),
                                     mat3(1, 0, 0, 0, 0, 1, 0, 1, 0),   mat3(1, 0, 0, 0, 0, -1, 0, -1, 0),
                                     mat3(1, 0, 0, 0, -1, 0, 0, 0, 1),  mat3(-1, 0, 0, 0, -1, 0, 0, 0, -1)};

vec3 sample(const Image& image, const vec2& uv, int side) {
    const std::size_t level = level_within(image, side);
    const ivec2 size = image.level_size(level);
    return image.texel(level, glm::clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1));
}

// shaders/sky.frag draws the same gradient.
vec3 gradient(const Sky& sky, float height) {
    const float low = 1 - std::abs(height);
    const float haze = low * low * low * low;
    return height < 0 ? glm::mix(sky.ground, sky.horizon, haze * haze * haze) : glm::mix(sky.zenith, sky.horizon, haze);
}

}  // namespace

vec3 sky_color(const Sky& sky, const vec3& direction, int detail) {
    switch (sky.kind) {
        case Sky::Kind::procedural: return gradient(sky, direction.y);
        case Sky::Kind::plain: return sky.horizon;
        case Sky::Kind::panorama: {
            const vec2 uv(0.5f + std::atan2(direction.x, -direction.z) / (2 * pi),
                          std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / pi);
            return sample(*sky.images[0], uv, 4 * detail) * sky.tint;
        }
        case Sky::Kind::cubemap: break;
    }
    const int axis = largest_axis(glm::abs(direction));
    const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const vec3 local = direction * cube_faces[face];
    return sample(*sky.images[face], vec2(local) / local.z / 2.0f + 0.5f, detail) * sky.tint;
}

vec3 sky_light(const Sky& sky, const vec3& direction) {
    const vec3 color = glm::min(sky_color(sky, direction, 4), 4.0f);
    if (sky.kind != Sky::Kind::procedural) return color;
    // Clouds and haze make the light paler than the blue between them.
    return glm::mix(color, vec3(color.r + color.g + color.b) / 3.0f, 0.55f);
}

Reflections reflections_of(const Sky& sky) {
    const int side = sky.images[0] != nullptr ? 128 : 32;
    constexpr int levels = 5;
    Reflections faces;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] = {ivec2(side), PixelFormat::hdr};
        for (int level = 0; level < levels; ++level) {
            // The samples are the first of so many spread over the sphere that they fill just the lobe's cone.
            const int samples = level == 0 ? 1 : 12;
            const double roughness = level / (levels - 1.0);
            const int spread =
                level == 0 ? 1 << 20 : static_cast<int>(samples * 2 / (1 - sin_cos(80 * roughness * roughness).cos));
            const int size = side >> level;
            std::vector<std::uint32_t>& pixels = faces[face].levels.emplace_back();
            for (int i = 0; i < size * size; ++i) {
                const vec2 uv = (vec2(i % size, i / size) + 0.5f) / static_cast<float>(size) * 2.0f - 1.0f;
                const mat3 frame = frame_around(glm::normalize(cube_faces[face] * vec3(uv, 1)));
                vec3 sum(0);
                for (int k = 0; k < samples; ++k)
                    sum += sky_color(sky, frame * spread_direction(k, spread), std::max(side >> (3 * level / 2), 2));
                pixels.push_back(pack_texel({sum / static_cast<float>(samples), 1}, PixelFormat::hdr));
            }
        }
    }
    return faces;
}

float value_noise(const vec2& uv, int period) {
    const vec2 at = uv * static_cast<float>(period);
    const auto corner = [&](int x, int y) {
        const ivec2 point = (ivec2(at) + ivec2(x, y)) % period;
        return static_cast<float>(scramble(point.x + 997 * point.y + 1'000'003 * period) >> 40) * 0x1p-24f;
    };
    const vec2 share = glm::smoothstep(0.0f, 1.0f, glm::fract(at));
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x), glm::mix(corner(0, 1), corner(1, 1), share.x),
                    share.y);
}

Image cloud_image() {
    constexpr int side = 256;
    Image image{ivec2(side), PixelFormat::linear, Transparency::none, {{}}};
    for (int i = 0; i < side * side; ++i) {
        const vec2 uv = vec2(i % side, i / side) / float{side};
        float density = 0;
        for (int period = 6; period <= 96; period *= 2)
            density += value_noise(uv, period) * 3.1f / static_cast<float>(period);
        image.levels[0].push_back(pack_texel(vec4(density), PixelFormat::linear));
    }
    return image;
}

vec3 spread_direction(int i, int count) {
    const float height = 1 - static_cast<float>(2 * i + 1) / static_cast<float>(count);
    const float angle = static_cast<float>(i) * 2.3999632f;  // The golden angle.
    const float across = std::sqrt(1 - height * height);
    return {across * std::cos(angle), height, across * std::sin(angle)};
}

mat3 frame_around(const vec3& axis) {
    const vec3 x = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9999f ? up : vec3(0, 0, 1)));
    return {x, axis, glm::cross(x, axis)};
}

}  // namespace firsthand
