#include "render/light_textures.h"

#include <algorithm>

namespace firsthand {

void ShadowMaps::allocate() {
    texture_.emplace(GlObject::Kind::texture);
    bind_for_upload(GL_TEXTURE_2D_ARRAY, *texture_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, side_, side_, layers_, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glSamplerParameteri(sampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void ShadowMaps::begin_layer(int layer) {
    if (!texture_) allocate();
    Destination{framebuffer_, ivec2(side_)}.bind();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, *texture_, 0, layer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void ShadowMaps::bind_to(Unit unit) {
    if (!texture_) allocate();
    bind(unit, {*texture_, sampler_}, GL_TEXTURE_2D_ARRAY);
}

LightTextures::LightTextures(const Planner& planner)
    : sun_(planner.settings().preset().sun_shadow_size, planner.sun_shadow_layers()),
      lamp_(planner.settings().preset().lamp_shadow_size, planner.lamp_shadow_layers()) {}

void LightTextures::bind_all(const FramePlan& plan, const LampClusters& lamps) {
    const Pipeline& pipeline = plan.pipeline;
    if (pipeline.sun_cascades > 0) sun_.bind_to(Unit::sun_shadows);
    if (pipeline.lamp_texels > 3) lamp_.bind_to(Unit::lamp_shadows);
    if (pipeline.lamp_texels > 0) bind_lamps(lamps);
    if (pipeline.probe_grids > 0) bind_volume(plan.indirect);
    if (plan.reflections) bind_reflections(plan.reflections);
}

void LightTextures::bind_lamps(const LampClusters& lamps) {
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
