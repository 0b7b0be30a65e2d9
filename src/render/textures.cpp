#include "render/textures.h"

#include <algorithm>

namespace firsthand {
namespace {

void upload_level(GLenum target, GLint level, ivec2 size, PixelFormat format,
                  const std::vector<std::uint32_t>& pixels) {
    if (format == PixelFormat::hdr) {
        glTexImage2D(target, level, GL_RGB9_E5, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, pixels.data());
    } else {
        const GLint stored = format == PixelFormat::srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        glTexImage2D(target, level, stored, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    }
}

std::size_t first_level_within(const Image& image, GLenum limit) {
    GLint most = 0;
    glGetIntegerv(limit, &most);
    return level_within(image, most);
}

std::vector<std::uint32_t> resampled(const Image& image, int side, PixelFormat format) {
    std::vector<std::uint32_t> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            pixels.push_back(pack_texel(image.texel(0, ivec2(x, y) * image.size / side), format));
    }
    return pixels;
}

GLint wrap_mode(Wrap wrap) {
    if (wrap == Wrap::clamp) return GL_CLAMP_TO_EDGE;
    return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

}  // namespace

GlObject upload_texture(const Image& image) {
    GlObject texture(GlObject::Kind::texture);
    bind_for_upload(GL_TEXTURE_2D, texture);
    const std::size_t first = first_level_within(image, GL_MAX_TEXTURE_SIZE);
    for (std::size_t level = first; level < image.levels.size(); ++level) {
        upload_level(GL_TEXTURE_2D, static_cast<GLint>(level - first), image.level_size(level), image.format,
                     image.levels[level]);
    }
    return texture;
}

GlObject upload_cubemap(std::span<const Image* const, 6> faces, std::size_t levels) {
    GlObject texture(GlObject::Kind::texture);
    bind_for_upload(GL_TEXTURE_CUBE_MAP, texture);
    const Image& widest = **std::ranges::max_element(faces, {}, [](const Image* face) { return face->size.x; });
    const ivec2 size(widest.level_size(first_level_within(widest, GL_MAX_CUBE_MAP_TEXTURE_SIZE)).x);
    for (GLenum i = 0; i < faces.size(); ++i) {
        const Image& face = *faces[i];
        const bool matches = face.size == size && face.format == widest.format;
        upload_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, size, widest.format,
                     matches ? face.levels[0] : resampled(face, size.x, widest.format));
        for (std::size_t level = 1; level < levels; ++level) {
            upload_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, static_cast<GLint>(level), face.level_size(level),
                         face.format, face.levels[level]);
        }
    }
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(levels - 1));
    return texture;
}

GlObject make_sampler(const Sampling& sampling, int anisotropy) {
    GlObject sampler(GlObject::Kind::sampler);
    const GLint plain = sampling.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
    const GLint mipmapped = sampling.filter == Filter::nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, plain);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, sampling.mipmaps ? mipmapped : plain);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_mode(sampling.wrap_u));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_mode(sampling.wrap_v));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    const bool is_smooth = sampling.mipmaps && sampling.filter != Filter::nearest;
    if (is_smooth && anisotropy > 1 && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, static_cast<float>(anisotropy));
    }
    return sampler;
}

bool Textures::Style::operator==(const Style& other) const {
    const auto parts = [](const Style& style) {
        const auto [side, colors, bits] = style.reduction.value_or(Reduction{});
        return std::tuple(style.anisotropy, style.filter, style.reduction.has_value(), side, colors, bits);
    };
    return parts(*this) == parts(other);
}

void Textures::set_style(const Style& style) {
    if (std::exchange(style_, style) == style) return;
    textures_.clear();
    samplers_.clear();
}

Binding Textures::binding_for(const Map& map, const Image& image) {
    if (!textures_.contains(map.texture)) {
        textures_.emplace(map.texture,
                          style_.reduction ? upload_texture(reduced(image, *style_.reduction)) : upload_texture(image));
    }
    const Sampling& own = map.sampling;
    const Sampling sampling{own.wrap_u, own.wrap_v, style_.filter.value_or(own.filter),
                            own.mipmaps && !style_.reduction};
    if (!samplers_.contains(sampling)) samplers_.emplace(sampling, make_sampler(sampling, style_.anisotropy));
    return {textures_.at(map.texture), samplers_.at(sampling)};
}

void bind(Unit unit, const Binding& binding, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, binding.texture);
    glBindSampler(static_cast<GLuint>(unit), binding.sampler);
}

}  // namespace firsthand
