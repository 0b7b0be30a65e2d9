#pragma once

#include "ui/overlay_list.h"
#include "ui/rect.h"

namespace firsthand {

// Coverage, one byte a pixel.
struct Mask {
    ivec2 size{0};
    std::vector<std::uint8_t> bytes;
};

// `radius` pixels larger on every side.
[[nodiscard]] Mask blurred(const Mask& mask, int radius);

// One texture that glyphs are packed onto, in rows.
class GlyphSheet {
public:
    static constexpr ivec2 size{1024, 512};

    GlyphSheet();

    // Where it went, in texels. Empty if the sheet has no room for it.
    [[nodiscard]] Rect add(const Mask& mask);

    [[nodiscard]] std::shared_ptr<const OverlayTexture> texture() const { return texture_; }

private:
    std::shared_ptr<OverlayTexture> texture_;
    ivec2 next_{1};
    int row_height_ = 0;
};

}  // namespace firsthand
