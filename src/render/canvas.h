#pragma once

#include <vector>

#include "core/color.h"
#include "render/gl.h"

namespace firsthand {

// A frame as bytes: sRGB, top row first.
struct Picture {
    ivec2 size{0};
    std::vector<Rgba8> pixels;

    [[nodiscard]] Rgba8 at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
    bool operator==(const Picture&) const = default;
};

// What frames are drawn on. It is the same with a window and without, so a shot is what a player would see.
class Canvas {
public:
    // Makes it the target, at this size.
    void bind(ivec2 size);

    // Copies it to the window's framebuffer.
    void copy_to_window() const;

    [[nodiscard]] Picture read() const;

private:
    ivec2 size_{0};
    GlObject framebuffer_{GlObject::Kind::framebuffer};
    GlObject color_{GlObject::Kind::renderbuffer};
    GlObject depth_{GlObject::Kind::renderbuffer};
};

// Paints a bar on the window's framebuffer, with no shader, for while a level loads.
void draw_progress_bar(ivec2 size, float fraction);

}  // namespace firsthand
