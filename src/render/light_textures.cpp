#include "render/light_textures.h"

#include <algorithm>

namespace firsthand {
namespace {

void use_no_color() {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void copy_depth(GLuint from, GLuint to, const Region& region) {
    const auto& [low, high] = region;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

void ShadowMaps::allocate() {
    texture_.emplace(GlObject::Kind::texture);
    bind_for_upload(GL_TEXTURE_2D_ARRAY, *texture_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, side_, side_, layers_, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glSamplerParameteri(sampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void ShadowMaps::resize(int side, int layers) {
    if (side == side_ && layers == layers_) return;
    std::tie(side_, layers_) = std::pair(side, layers);
    texture_.reset();
    copies_.clear();
    framebuffer_ = GlObject(GlObject::Kind::framebuffer);  // The old one would keep the texture alive.
}

GLuint ShadowMaps::copy_of(int layer) {
    const auto [entry, is_new] = copies_.try_emplace(layer);
    const auto& [framebuffer, depth] = entry->second;
    if (!is_new) return framebuffer;
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, side_, side_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    use_no_color();
    return framebuffer;
}

void ShadowMaps::begin(const ShadowView::Place& place) {
    using enum ShadowView::Start;
    const auto& [maps, layer, region, start] = place;
    const Region whole{ivec2(0), ivec2(side_)};
    if (!texture_) allocate();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, *texture_, 0, layer);
    use_no_color();
    glDisable(GL_SCISSOR_TEST);
    if (start == restore) copy_depth(copy_of(layer), framebuffer_, region);
    if (start == keep || start == keep_all) copy_depth(framebuffer_, copy_of(layer), start == keep ? region : whole);

    Destination{framebuffer_, whole.size()}.bind();
    set_enabled(GL_SCISSOR_TEST, region.size() != whole.size());
    glScissor(region.low.x, region.low.y, region.size().x, region.size().y);
    if (start == clear) glClear(GL_DEPTH_BUFFER_BIT);
}

void ShadowMaps::bind_to(Unit unit) {
    if (!texture_) allocate();
    bind(unit, {*texture_, sampler_}, GL_TEXTURE_2D_ARRAY);
}

void LightTextures::follow(const Planner& planner) {
    sun_.resize(planner.settings().preset().sun_shadow_size, planner.sun_shadow_layers());
    lamp_.resize(planner.settings().preset().lamp_shadow_size, planner.lamp_shadow_layers());
}

void LightTextures::bind_all(const FramePlan& plan) {
    const Pipeline& pipeline = plan.pipeline;
    if (pipeline.sun_cascades > 0) sun_.bind_to(Unit::sun_shadows);
    if (pipeline.lamp_texels > 3) lamp_.bind_to(Unit::lamp_shadows);
    if (pipeline.lamp_texels > 0) bind_lamps(plan.lamps, pipeline.is_scripted);
    if (pipeline.probe_grids > 0) bind_volume(plan.indirect);
    if (plan.reflections) bind_reflections(plan.reflections);
}

// A buffer texture is the faster on llvmpipe, by a twenty-fifth of a frame. But Mesa leaves it the last draw's sampler
// and compiles again for each of those, which would be a pause whenever something new came into sight.
void LightTextures::bind_lamps(const LampClusters& lamps, bool in_rows) {
    if (in_rows) {
        const ivec2 size = lamps.texture_size();
        bind(Unit::lamps, {lamp_rows_, sharp_}, GL_TEXTURE_RECTANGLE);
        glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA32F, size.x, size.y, 0, GL_RGBA, GL_FLOAT, lamps.texels().data());
        return;
    }
    glBindBuffer(GL_TEXTURE_BUFFER, lamp_buffer_);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(lamps.texels().size_bytes()), lamps.texels().data(),
                 GL_STREAM_DRAW);
    bind(Unit::lamps, {lamps_}, GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, lamp_buffer_);
}

void LightTextures::bind_volume(const std::shared_ptr<const LightVolume>& volume) {
    const bool is_new = std::exchange(volume_, volume) != volume;
    const auto upload = [&](GLint stored, ivec3 size, GLenum format, GLenum type, const void* texels) {
        if (is_new) glTexImage3D(GL_TEXTURE_3D, 0, stored, size.x, size.y, size.z, 0, format, type, texels);
    };
    bind(Unit::probe_cells, {cells_, sharp_}, GL_TEXTURE_3D);
    upload(GL_RGBA32I, volume->cells_size, GL_RGBA_INTEGER, GL_INT, volume->cells.data());
    bind(Unit::probe_bricks, {bricks_, smooth_}, GL_TEXTURE_3D);
    upload(GL_RGBA16F, volume->bricks_size, GL_RGBA, GL_HALF_FLOAT, volume->bricks.data());
}

void LightTextures::bind_reflections(const std::shared_ptr<const Reflections>& reflections) {
    if (std::exchange(reflections_, reflections) != reflections) {
        std::array<const Image*, 6> faces{};
        std::ranges::transform(*reflections, faces.begin(), [](const Image& face) { return &face; });
        cube_ = upload_cubemap(faces, faces[0]->levels.size());
    }
    bind(Unit::reflections, {*cube_, blurring_}, GL_TEXTURE_CUBE_MAP);
}

}  // namespace firsthand
