#include "render/overlay_pass.h"

#include <algorithm>

namespace firsthand {
namespace {

using Sampling = OverlayBatch::Sampling;

void describe_vertices() {
    const auto attribute = [](GLuint place, GLint count, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(place);
        glVertexAttribPointer(place, count, type, type != GL_FLOAT, sizeof(OverlayVertex), buffer_offset(offset));
    };
    attribute(0, 4, GL_FLOAT, offsetof(OverlayVertex, position));
    attribute(1, 2, GL_FLOAT, offsetof(OverlayVertex, local));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(OverlayVertex, color));
    attribute(3, 4, GL_FLOAT, offsetof(OverlayVertex, shape.half_size));
    attribute(4, 4, GL_FLOAT, offsetof(OverlayVertex, shape.radii));
}

void upload(const OverlayTexture& texture) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, texture.is_mask ? GL_R8 : GL_RGBA8, texture.size.x, texture.size.y, 0,
                 texture.is_mask ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, texture.bytes.data());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    constexpr std::array<GLint, 4> coverage{GL_RED, GL_RED, GL_RED, GL_RED};
    if (texture.is_mask) glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, coverage.data());
    if (!texture.is_mask) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture.is_mask ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
}

void set_sampling(Sampling sampling) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling == Sampling::pixelated ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, sampling == Sampling::smooth ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

void begin(ivec2 size) {
    for (const GLenum capability : {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE}) glDisable(capability);
    glDisable(GL_FRAMEBUFFER_SRGB);  // Pages blend in sRGB, as they do in a browser.
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glViewport(0, 0, size.x, size.y);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
}

}  // namespace

Result<OverlayPass::Stats> OverlayPass::draw(std::span<const OverlayLayer> layers, ivec2 size) {
    const auto is_abandoned = [](const auto& entry) { return entry.first.use_count() == 1; };
    std::erase_if(buffers_, is_abandoned);
    std::erase_if(textures_, is_abandoned);
    stats_ = {};
    const auto shows = [](const OverlayLayer& layer) { return layer.list && !layer.list->batches.empty(); };
    if (std::ranges::none_of(layers, shows)) return stats_;

    begin(size);
    for (const OverlayLayer& layer : layers) {
        if (shows(layer)) draw_layer(layer, size);
    }
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    if (programs_.problem()) return *programs_.problem();
    return stats_;
}

Status OverlayPass::warm_up(ivec2 size) {
    const auto texel = [](bool is_mask) {
        return std::make_shared<OverlayTexture>(OverlayTexture{ivec2(2), is_mask, std::vector<std::uint8_t>(16)});
    };
    OverlayList specks;
    for (const vec2 corner : {vec2(0, 0), vec2(2, 0), vec2(0, 2)})
        specks.vertices.push_back({.position = corner, .color = Rgba8(0)});
    const glm::ivec4 clip(0, 0, size);
    specks.batches = {{nullptr, Sampling::smooth, true, clip, 0, 3},
                      {texel(true), Sampling::smooth, false, clip, 0, 3}};
    for (const Sampling sampling : {Sampling::smooth, Sampling::repeated, Sampling::pixelated})
        specks.batches.push_back({texel(false), sampling, false, clip, 0, 3});
    const Result<Stats> drawn = draw(std::array{OverlayLayer{std::make_shared<OverlayList>(specks)}}, size);
    return drawn ? Status(Done{}) : drawn.problem();
}

void OverlayPass::clear_window() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void OverlayPass::draw_layer(const OverlayLayer& layer, ivec2 size) {
    bind_vertices(layer.list);
    const vec2 step = vec2(2, -2) / vec2(size);
    const vec2 origin = vec2(-1, 1) + vec2(layer.offset) * step;
    const Shader* current = nullptr;
    for (const OverlayBatch& batch : layer.list->batches) {
        if (const Shader* wanted = &shader(batch.is_flat); std::exchange(current, wanted) != wanted) {
            glUseProgram(wanted->program);
            glUniform4f(wanted->placement, step.x, step.y, origin.x, origin.y);
        }
        if (batch.texture) bind_texture(batch);
        const glm::ivec4 clip = glm::clamp(batch.clip + glm::ivec4(layer.offset, layer.offset), {}, {size, size});
        glScissor(clip.x, size.y - clip.w, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0));
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(batch.first), static_cast<GLsizei>(batch.count));
        ++stats_.draw_calls;
        stats_.triangles += batch.count / 3;
    }
}

void OverlayPass::bind_vertices(const std::shared_ptr<const OverlayList>& list) {
    const auto [entry, is_new] = buffers_.try_emplace(list);
    glBindVertexArray(entry->second.layout);
    if (!is_new) return;
    glBindBuffer(GL_ARRAY_BUFFER, entry->second.vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list->vertices.size() * sizeof(OverlayVertex)),
                 list->vertices.data(), GL_STATIC_DRAW);
    describe_vertices();
    ++stats_.uploads;
}

void OverlayPass::bind_texture(const OverlayBatch& batch) {
    Texture& texture = textures_[batch.texture];
    glBindTexture(GL_TEXTURE_2D, texture.name);
    if (std::exchange(texture.revision, batch.texture->revision) != batch.texture->revision) {
        upload(*batch.texture);
        ++stats_.uploads;
    }
    if (std::exchange(texture.sampling, batch.sampling) != batch.sampling) set_sampling(batch.sampling);
}

const OverlayPass::Shader& OverlayPass::shader(bool is_flat) {
    Shader& shader = shaders_[is_flat ? 1 : 0];
    if (shader.program != 0) return shader;
    shader.program = programs_.get({"overlay.vert", "overlay.frag", {is_flat ? "FLAT" : "SHAPED"}});
    if (!programs_.problem()) shader.placement = glGetUniformLocation(shader.program, "placement");
    return shader;
}

}  // namespace firsthand
