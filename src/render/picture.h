#pragma once

#include <vector>

#include "core/color.h"

namespace firsthand {

// A frame as bytes: sRGB, top row first.
struct Picture {
    ivec2 size{0};
    std::vector<Rgba8> pixels;

    [[nodiscard]] Rgba8 at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

}  // namespace firsthand
