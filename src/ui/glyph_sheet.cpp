#include "ui/glyph_sheet.h"

#include <algorithm>
#include <utility>

namespace firsthand {
namespace {

// Blurs each row under a triangle, and writes it as a column, so that two calls blur both ways.
Mask blur_and_turn(const Mask& mask, int radius) {
    Mask turned{{mask.size.y, mask.size.x + 2 * radius}};
    turned.bytes.resize(static_cast<std::size_t>(turned.size.x) * turned.size.y);
    for (int y = 0; y < mask.size.y; ++y) {
        for (int x = -radius; x < mask.size.x + radius; ++x) {
            int sum = 0;
            for (int from = std::max(x - radius, 0); from <= std::min(x + radius, mask.size.x - 1); ++from)
                sum += mask.bytes[y * mask.size.x + from] * (radius + 1 - std::abs(from - x));
            turned.bytes[(x + radius) * turned.size.x + y] = sum / ((radius + 1) * (radius + 1));
        }
    }
    return turned;
}

}  // namespace

Mask blurred(const Mask& mask, int radius) {
    return radius == 0 ? mask : blur_and_turn(blur_and_turn(mask, radius), radius);
}

GlyphSheet::GlyphSheet()
    : texture_(std::make_shared<OverlayTexture>(
          OverlayTexture{size, true, std::vector<std::uint8_t>(static_cast<std::size_t>(size.x) * size.y)})) {}

Rect GlyphSheet::add(const Mask& mask) {
    constexpr int gap = 2;  // So that a glyph's edge can be filtered without meeting its neighbour.
    if (next_.x + mask.size.x >= size.x) next_ = {1, next_.y + std::exchange(row_height_, 0) + gap};
    const ivec2 at = next_;
    if (at.x + mask.size.x >= size.x || at.y + mask.size.y >= size.y) return {};
    for (int y = 0; y < mask.size.y; ++y)
        std::copy_n(&mask.bytes[y * mask.size.x], mask.size.x, &texture_->bytes[(at.y + y) * size.x + at.x]);
    next_.x += mask.size.x + gap;
    row_height_ = std::max(row_height_, mask.size.y);
    ++texture_->revision;
    return {at, at + mask.size};
}

}  // namespace firsthand
