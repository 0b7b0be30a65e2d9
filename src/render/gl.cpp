#include "render/gl.h"

#include <string_view>

namespace firsthand {

GlObject::GlObject(Kind kind) : kind_(kind) {
    switch (kind) {
        case Kind::buffer: glGenBuffers(1, &name_); break;
        case Kind::vertex_array: glGenVertexArrays(1, &name_); break;
        case Kind::texture: glGenTextures(1, &name_); break;
        case Kind::sampler: glGenSamplers(1, &name_); break;
        case Kind::framebuffer: glGenFramebuffers(1, &name_); break;
        case Kind::renderbuffer: glGenRenderbuffers(1, &name_); break;
        case Kind::program: name_ = glCreateProgram(); break;
    }
}

GlObject::~GlObject() {
    if (name_ == 0) return;
    switch (kind_) {
        case Kind::buffer: glDeleteBuffers(1, &name_); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &name_); break;
        case Kind::texture: glDeleteTextures(1, &name_); break;
        case Kind::sampler: glDeleteSamplers(1, &name_); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &name_); break;
        case Kind::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
        case Kind::program: glDeleteProgram(name_); break;
    }
}

bool is_software_renderer() {
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

}  // namespace firsthand
