#include "assets/image.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/color.h"

namespace firsthand {
namespace {

// Tables, because a 4096² texture would otherwise take 67 million calls of pow.
struct SrgbTables {
    static constexpr int steps = 8191;
    std::array<float, 256> decode{};
    std::array<std::uint8_t, steps + 1> encode{};

    SrgbTables() {
        for (int i = 0; i < 256; ++i) decode[i] = to_linear(static_cast<float>(i) / 255);
        for (int i = 0; i <= steps; ++i) encode[i] = to_bytes(vec4(to_srgb(static_cast<float>(i) / steps))).r;
    }
};

const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

constexpr int mantissa_bits = 9;
constexpr int exponent_bias = 15;

std::uint32_t pack_hdr(const vec3& light) {
    const vec3 clamped = glm::min(glm::max(vec3(0), light), vec3(65000));
    int exponent = 0;
    std::frexp(std::max(largest(clamped), 0x1p-16f), &exponent);
    const glm::uvec3 m = glm::min(clamped * std::ldexp(1.0f, mantissa_bits - exponent) + 0.5f, 511.0f);
    return m.r | m.g << 9 | m.b << 18 | static_cast<std::uint32_t>(exponent + exponent_bias) << 27;
}

vec4 unpack_texel(std::uint32_t packed, PixelFormat format) {
    if (format == PixelFormat::hdr) {
        const float scale = std::ldexp(1.0f, static_cast<int>(packed >> 27) - exponent_bias - mantissa_bits);
        return {vec3(packed & 511, (packed >> 9) & 511, (packed >> 18) & 511) * scale, 1};
    }
    const auto [r, g, b, a] = std::bit_cast<std::array<std::uint8_t, 4>>(packed);
    if (format == PixelFormat::linear) return vec4(r, g, b, a) / 255.0f;
    const auto& decode = srgb_tables().decode;
    return {decode[r], decode[g], decode[b], static_cast<float>(a) / 255};
}

// The mean of the texels of the level above that one texel covers. Those nobody can see give it no colour.
vec4 mean_above(const Image& image, std::size_t level, ivec2 at) {
    const ivec2 from = at * image.level_size(level - 1) / image.level_size(level);
    const ivec2 to = (at + 1) * image.level_size(level - 1) / image.level_size(level);
    vec4 sum(0);
    float alpha = 0;
    for (int y = from.y; y < to.y; ++y) {
        for (int x = from.x; x < to.x; ++x) {
            const vec4 texel = image.texel(level - 1, {x, y});
            sum += vec4(vec3(texel), 1) * (image.format == PixelFormat::srgb ? texel.a + 0.01f : 1);
            alpha += texel.a;
        }
    }
    return {vec3(sum) / sum.a, alpha / static_cast<float>((to.x - from.x) * (to.y - from.y))};
}

Transparency transparency_of(const std::vector<std::uint32_t>& pixels) {
    std::size_t clear = 0;
    std::size_t partial = 0;
    for (const std::uint32_t pixel : pixels) {
        const std::uint8_t alpha = std::bit_cast<std::array<std::uint8_t, 4>>(pixel)[3];
        clear += alpha < 16 ? 1 : 0;
        partial += alpha >= 16 && alpha < 240 ? 1 : 0;
    }
    if (clear + partial == 0) return Transparency::none;
    return partial * 3 < clear ? Transparency::cutout : Transparency::smooth;  // A leaf's soft rim is still a cutout.
}

}  // namespace

vec4 Image::texel(std::size_t level, ivec2 at) const {
    return unpack_texel(levels[level][static_cast<std::size_t>(at.y) * level_size(level).x + at.x], format);
}

std::size_t level_within(const Image& image, int side) {
    std::size_t level = 0;
    while (std::max(image.level_size(level).x, image.level_size(level).y) > side) ++level;
    return level;
}

std::uint32_t pack_texel(const vec4& linear, PixelFormat format) {
    if (format == PixelFormat::hdr) return pack_hdr(linear);
    const Rgba8 plain = to_bytes(linear);
    std::array<std::uint8_t, 4> bytes{plain.r, plain.g, plain.b, plain.a};
    if (format == PixelFormat::srgb) {
        const glm::ivec3 steps = glm::clamp(vec3(linear), 0.0f, 1.0f) * float{SrgbTables::steps} + 0.5f;
        for (int channel = 0; channel < 3; ++channel) bytes[channel] = srgb_tables().encode[steps[channel]];
    }
    return std::bit_cast<std::uint32_t>(bytes);
}

Image make_image(ivec2 size, PixelFormat format, std::vector<std::uint32_t> pixels) {
    Image image{size, format, format == PixelFormat::hdr ? Transparency::none : transparency_of(pixels)};
    image.levels.push_back(std::move(pixels));
    for (std::size_t level = 1; image.level_size(level - 1) != ivec2(1); ++level) {
        const ivec2 extent = image.level_size(level);
        std::vector<std::uint32_t> smaller;
        smaller.reserve(static_cast<std::size_t>(extent.x) * extent.y);
        for (int y = 0; y < extent.y; ++y) {
            for (int x = 0; x < extent.x; ++x) smaller.push_back(pack_texel(mean_above(image, level, {x, y}), format));
        }
        image.levels.push_back(std::move(smaller));
    }
    return image;
}

Image stand_in_image() {
    constexpr int side = 8;
    std::vector<std::uint32_t> pixels;
    for (int i = 0; i < side * side; ++i) {
        const float shade = (i / side + i) % 2 == 0 ? 0.8f : 0.55f;
        pixels.push_back(pack_texel({shade, shade, shade, 1}, PixelFormat::srgb));
    }
    return make_image(ivec2(side), PixelFormat::srgb, std::move(pixels));
}

}  // namespace firsthand
