#pragma once

#include "assets/image.h"

namespace firsthand {

struct Reduction {
    int side;    // The most pixels either way.
    int colors;  // 0 is no limit.
    int bits;    // For each channel.
};

// The image as an old console would hold it, with no mipmaps. The result's bytes are to be read as they are, not as
// sRGB.
[[nodiscard]] Image reduced(const Image& image, const Reduction& reduction);

}  // namespace firsthand
