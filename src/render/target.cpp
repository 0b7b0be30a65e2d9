#include "render/target.h"

#include <algorithm>

namespace firsthand {

void Destination::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
}

Destination Target::reset(const Format& format) {
    if (std::exchange(format_, format) == format) return destination();
    const ivec2 size = format.size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    bind_for_upload(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.color), size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    if (format.depth) {
        bind_for_upload(GL_TEXTURE_2D, depth_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, size.x, size.y, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                     nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    }
    return destination();
}

void Target::copy_to(const Destination& destination) const {
    const ivec2 from = format_.size;
    const ivec2 to = destination.size;
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination.framebuffer);
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, from == to ? GL_NEAREST : GL_LINEAR);
}

Picture Target::read() const {
    const ivec2 size = format_.size;
    const auto width = static_cast<std::size_t>(size.x);
    Picture picture{size, std::vector<Rgba8>(width * size.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {
        Rgba8* row = &picture.pixels[y * width];
        std::swap_ranges(row, row + width, &picture.pixels[(size.y - 1 - y) * width]);
    }
    for (Rgba8& pixel : picture.pixels) pixel.a = 255;
    return picture;
}

}  // namespace firsthand
