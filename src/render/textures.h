#pragma once

#include <map>
#include <span>
#include <vector>

#include "assets/material.h"
#include "render/gl.h"

namespace firsthand {

// Levels larger than the driver allows are left out.
[[nodiscard]] GlObject upload_texture(const Image& image);

// Faces that differ in size or format are made to match the widest.
[[nodiscard]] GlObject upload_cubemap(std::span<const Image* const, 6> faces);

[[nodiscard]] GlObject make_sampler(const Sampling& sampling);

// A level's images on the GPU, each uploaded when a material first asks for it.
class Textures {
public:
    explicit Textures(std::span<const Image> images) : images_(images) {}

    struct Binding {
        GLuint texture = 0;
        GLuint sampler = 0;

        bool operator==(const Binding&) const = default;
    };

    [[nodiscard]] Binding binding_for(const Map& map);

private:
    std::span<const Image> images_;
    std::map<std::uint32_t, GlObject> textures_;
    std::map<Sampling, GlObject> samplers_;
};

void bind(std::size_t unit, const Textures::Binding& binding, GLenum target = GL_TEXTURE_2D);

}  // namespace firsthand
