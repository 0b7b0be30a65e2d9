#include "render/portal_pass.h"

namespace firsthand {
namespace {

constexpr GLuint all_bits = 0xFF;

// With nothing to write, a driver can test the stencil before it shades.
void keep_to(int depth) {
    glStencilFunc(GL_EQUAL, depth, all_bits);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glStencilMask(0);
}

}  // namespace

PortalPass::PortalPass(Programs& programs) : programs_(programs) {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, corners_);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vec3), nullptr);
}

void PortalPass::begin() {
    glEnable(GL_STENCIL_TEST);
    keep_to(0);
}

void PortalPass::end() {
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_SCISSOR_TEST);
    glStencilMask(all_bits);  // For the next frame to be cleared.
}

void PortalPass::reserve(const EyeView& inner) {
    draw(inner, {.depth = inner.depth - 1, .depth_test = GL_LEQUAL, .writes_depth = true});
}

void PortalPass::enter(const EyeView& inner, bool clears_color) {
    draw(inner, {.depth = inner.depth - 1, .stencil = GL_INCR, .depth_test = GL_EQUAL});
    glDepthRange(1, 1);
    draw(inner, {.depth = inner.depth, .writes_depth = true, .writes_color = clears_color});
    glDepthRange(0, 1);
}

void PortalPass::leave(const EyeView& inner) {
    draw(inner, {.depth = inner.depth, .stencil = GL_DECR});
    keep_to(inner.depth - 1);
}

void PortalPass::draw(const EyeView& inner, const Step& step) {
    glUseProgram(programs_.get({"portal.vert", "portal.frag"}));
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, corners_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(inner.outline).size_bytes()), inner.outline.data(),
                 GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);  // This caps the hole that the near plane would cut.
    glStencilFunc(GL_EQUAL, step.depth, all_bits);
    glStencilOp(GL_KEEP, GL_KEEP, step.stencil);
    glStencilMask(step.stencil == GL_KEEP ? 0 : all_bits);
    glDepthFunc(step.depth_test);
    glDepthMask(step.writes_depth);
    set_color_writes(step.writes_color);

    glDrawArrays(GL_TRIANGLE_FAN, 0, static_cast<GLsizei>(inner.outline.size()));

    set_color_writes(true);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    keep_to(step.depth);
    glDisable(GL_DEPTH_CLAMP);
}

}  // namespace firsthand
