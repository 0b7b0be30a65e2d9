#include "render/sky_pass.h"

#include "render/variants.h"

namespace firsthand {

void SkyPass::draw(const Sky& sky, const Pipeline& pipeline, bool stars) {
    const GLuint program = programs_.screen("sky.frag", sky_defines(pipeline, sky, stars, planner_.ps1()));
    if (sky.kind != Sky::Kind::plain) {
        if (std::exchange(images_, sky.images) != sky.images || !texture_) upload(sky);
        bind(Unit::picture, {*texture_, *sampler_},
             sky.kind == Sky::Kind::cubemap ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D);
    }
    programs_.fill_screen(program);
}

void SkyPass::upload(const Sky& sky) {
    if (sky.kind == Sky::Kind::cubemap) {
        texture_ = upload_cubemap(sky.images, 1);
        sampler_ = make_sampler(smooth_and_clamped);
    } else if (sky.kind == Sky::Kind::panorama) {
        texture_ = upload_texture(*sky.images[0]);
        sampler_ = make_sampler({.wrap_v = Wrap::clamp, .filter = Filter::linear});
    } else {
        texture_ = upload_texture(cloud_image());
        sampler_ = make_sampler({.filter = Filter::linear, .mipmaps = false});
    }
}

}  // namespace firsthand
