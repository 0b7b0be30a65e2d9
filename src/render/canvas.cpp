#include "render/canvas.h"

#include <algorithm>

namespace firsthand {

void Canvas::bind(ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    if (std::exchange(size_, size) == size) return;
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(color_, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
}

void Canvas::copy_to_window() const {
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Picture Canvas::read() const {
    const auto width = static_cast<std::size_t>(size_.x);
    Picture picture{size_, std::vector<Rgba8>(width * size_.y)};
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    for (int y = 0; y < size_.y / 2; ++y) {
        Rgba8* row = &picture.pixels[y * width];
        std::swap_ranges(row, row + width, &picture.pixels[(size_.y - 1 - y) * width]);
    }
    for (Rgba8& pixel : picture.pixels) pixel.a = 255;
    return picture;
}

void draw_progress_bar(ivec2 size, float fraction) {
    const auto paint = [](ivec2 corner, ivec2 extent, vec3 color) {
        glScissor(corner.x, corner.y, extent.x, extent.y);
        glClearColor(color.r, color.g, color.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    };
    const ivec2 bar(size.x / 3, std::max(size.y / 120, 2));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    paint({0, 0}, size, {0.07f, 0.08f, 0.10f});
    paint((size - bar) / 2, bar, {0.17f, 0.19f, 0.23f});
    paint((size - bar) / 2, vec2(bar) * vec2(fraction, 1), {0.95f, 0.68f, 0.30f});
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace firsthand
