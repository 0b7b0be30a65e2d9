#pragma once

#include "render/gl.h"
#include "render/picture.h"

namespace firsthand {

// Somewhere to draw: a Target's framebuffer, or the window's.
struct Destination {
    GLuint framebuffer = 0;
    ivec2 size{0};

    void bind() const;
};

// A texture to draw on.
class Target {
public:
    struct Format {
        ivec2 size{0};
        GLenum color = GL_RGBA8;
        bool depth = false;

        bool operator==(const Format&) const = default;
    };

    // What it held is lost if the format is a new one.
    Destination reset(const Format& format);

    [[nodiscard]] Destination destination() const { return {framebuffer_, format_.size}; }
    [[nodiscard]] GLuint texture() const { return texture_; }
    [[nodiscard]] GLuint depth_texture() const { return depth_; }

    // Scales smoothly if the sizes differ.
    void copy_to(const Destination& destination) const;

    [[nodiscard]] Picture read() const;

private:
    Format format_;
    GlObject framebuffer_{GlObject::Kind::framebuffer};
    GlObject texture_{GlObject::Kind::texture};
    GlObject depth_{GlObject::Kind::texture};
};

}  // namespace firsthand
