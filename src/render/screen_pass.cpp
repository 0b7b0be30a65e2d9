#include "render/screen_pass.h"

#include <algorithm>

#include "render/program.h"

namespace firsthand {
namespace {

std::span<const std::string_view> defines_for(Sky::Kind kind) {
    static constexpr std::array<std::string_view, 4> names{"PROCEDURAL", "PLAIN", "PANORAMA", "CUBEMAP"};
    return std::span(names).subspan(static_cast<std::size_t>(kind), 1);
}

}  // namespace

ScreenPass::ScreenPass(std::string_view fragment, std::span<const std::string_view> defines, Problems& problems) {
    constexpr std::array<std::string_view, 1> samplers{"picture"};
    Result<GlObject> program = build_program({"screen.vert", fragment, defines, samplers});
    if (program) program_ = std::move(*program);
    if (!program) problems.error(program.problem());
}

void ScreenPass::draw() const {
    glUseProgram(program_);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

SkyPass::SkyPass(const Sky& sky, const Content& content, Problems& problems)
    : screen_("sky.frag", defines_for(sky.kind), problems),
      sampler_(
          make_sampler({.wrap_v = Wrap::clamp, .filter = Filter::linear, .mipmaps = sky.kind == Sky::Kind::panorama})),
      target_(sky.kind == Sky::Kind::cubemap ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D) {
    if (sky.kind == Sky::Kind::panorama) texture_ = upload_texture(content.images[sky.images[0]]);
    if (sky.kind == Sky::Kind::cubemap) {
        std::array<const Image*, 6> faces{};
        std::ranges::transform(sky.images, faces.begin(), [&](std::uint32_t image) { return &content.images[image]; });
        texture_ = upload_cubemap(faces);
    }
}

void SkyPass::draw() const {
    if (texture_) bind(0, {*texture_, sampler_}, target_);
    screen_.draw();
}

}  // namespace firsthand
