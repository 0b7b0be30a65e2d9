#pragma once

#include <cstdint>
#include <vector>

#include "core/math.h"

namespace firsthand {

enum class PixelFormat : std::uint8_t {
    srgb,    // RGBA bytes that hold a colour.
    linear,  // RGBA bytes that hold anything else.
    hdr,     // Linear light, packed as RGB9E5.
};

// What an image is for, which decides how it is read.
enum class ImageKind : std::uint8_t {
    color,
    data,
    bump,  // Normals, or heights that are to be turned into normals. Model files use one name for both.
};

enum class Transparency : std::uint8_t { none, cutout, smooth };

// A picture, top row first, with its mipmaps. Every pixel is 32 bits.
struct Image {
    ivec2 size{0};
    PixelFormat format = PixelFormat::srgb;
    Transparency transparency = Transparency::none;
    std::vector<std::vector<std::uint32_t>> levels;

    [[nodiscard]] ivec2 level_size(std::size_t level) const { return glm::max(size >> static_cast<int>(level), 1); }

    // In linear colour.
    [[nodiscard]] vec4 texel(std::size_t level, ivec2 at) const;
};

// Adds the mipmaps to `pixels`, averaging in linear colour, and notes what kind of transparency they have.
[[nodiscard]] Image make_image(ivec2 size, PixelFormat format, std::vector<std::uint32_t> pixels);

// The first level that is no larger than `side` either way.
[[nodiscard]] std::size_t level_within(const Image& image, int side);

[[nodiscard]] std::uint32_t pack_texel(const vec4& linear, PixelFormat format);

// What is shown in place of a colour texture that is missing.
[[nodiscard]] Image stand_in_image();

}  // namespace firsthand
