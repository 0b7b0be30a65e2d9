#pragma once

#include <epoxy/gl.h>

#include <cstdint>
#include <utility>

namespace firsthand {

// Owns one GL object.
class GlObject {
public:
    enum class Kind : std::uint8_t { buffer, vertex_array, texture, sampler, framebuffer, renderbuffer, program };

    explicit GlObject(Kind kind);
    GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject();

    operator GLuint() const { return name_; }

private:
    Kind kind_;
    GLuint name_ = 0;
};

inline void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

inline void set_color_writes(bool enabled) {
    glColorMask(enabled, enabled, enabled, enabled);
}

// Binds a texture on a unit that no shader reads, so that filling it disturbs nothing.
inline void bind_for_upload(GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE15);
    glBindTexture(target, texture);
}

// GL takes an offset into a bound buffer as a pointer.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

// Whether GL runs on the CPU, where some features cost far more than they give.
[[nodiscard]] bool is_software_renderer();

}  // namespace firsthand
