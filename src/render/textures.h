#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "assets/material.h"
#include "assets/palette.h"
#include "render/program.h"

namespace firsthand {

// Levels larger than the driver allows are left out.
[[nodiscard]] GlObject upload_texture(const Image& image);

// With one level, faces may differ in size or format, and are made to match the widest.
[[nodiscard]] GlObject upload_cubemap(std::span<const Image* const, 6> faces, std::size_t levels);

[[nodiscard]] GlObject make_sampler(const Sampling& sampling, int anisotropy = 1);

inline constexpr Sampling smooth_and_clamped{Wrap::clamp, Wrap::clamp, Filter::linear, false};

struct Binding {
    GLuint texture = 0;
    GLuint sampler = 0;

    bool operator==(const Binding&) const = default;
};

void bind(Unit unit, const Binding& binding, GLenum target = GL_TEXTURE_2D);

// A level's images on the GPU, each uploaded when a material first asks for it.
class Textures {
public:
    struct Style {
        int anisotropy = 1;
        std::optional<Reduction> reduction;
        std::optional<Filter> filter;  // For every map, in place of its own.

        bool operator==(const Style&) const;
    };

    // A new style drops all that has been uploaded.
    void set_style(const Style& style);

    [[nodiscard]] Binding binding_for(const Map& map, const Image& image);

private:
    Style style_;
    std::map<std::uint32_t, GlObject> textures_;
    std::map<Sampling, GlObject> samplers_;
};

}  // namespace firsthand
