#include "render/renderer.h"

#include <set>

#include "render/blocks.h"
#include "render/program.h"

namespace firsthand {

Renderer::Renderer(const Planner& planner, const Content& content, Problems& problems)
    : surfaces_(planner.scenery(), content, problems),
      sky_(planner.lighting().sky, content, problems),
      hurt_("hurt.frag", {}, problems) {
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (glGetError() == GL_OUT_OF_MEMORY)
        problems.error({.message = "the level does not fit in the graphics card's memory"});
    if (problems.errors.empty()) warm_up(planner);
}

FrameStats Renderer::draw(const FramePlan& plan) {
    canvas_.bind(plan.views.front().view.size);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);  // The sky covers the colour.

    FrameStats stats;
    for (const DrawList& list : plan.views) {
        draw_view(list, plan);
        stats.draw_calls += list.opaque.size() + list.blended.size() + 1;
        for (const auto* draws : {&list.opaque, &list.blended}) {
            for (const Draw& draw : *draws) stats.triangles += std::size_t{draw.index_count} / 3 * draw.instance_count;
        }
    }
    if (plan.hurt > 0) {
        glDisable(GL_DEPTH_TEST);
        hurt_.draw();
        ++stats.draw_calls;
    }
    return stats;
}

void Renderer::draw_view(const DrawList& list, const FramePlan& plan) {
    const ViewBlock block(list.view, plan);
    glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::view), view_block_);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    surfaces_.begin(list.instances);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    surfaces_.draw(list.opaque);

    glDepthMask(GL_FALSE);
    sky_.draw();
    glEnable(GL_BLEND);
    surfaces_.draw(list.blended);
}

// Drivers finish compiling a shader only when it is first drawn with, and again for each kind of texture and
// sampler. So this draws a triangle in every such state, on a tiny canvas, while the level loads.
void Renderer::warm_up(const Planner& planner) {
    const Scenery& scenery = planner.scenery();
    FramePlan plan{{{.view = view_from({}, ivec2(8))}}, planner.lighting(), 1};
    DrawList& list = plan.views[0];
    std::set<std::uint32_t> warmed;
    for (const Item& item : scenery.items) {
        if (!warmed.insert(item.shading).second) continue;
        const Piece& piece = item.mesh->pieces[item.primitive->root];
        const mat4 rows = glm::transpose(
            compose(dvec3(0, 0, -2) - dvec3(piece.bounds.center()) / double{largest(piece.bounds.size())}, dvec3(0),
                    dvec3(1 / largest(piece.bounds.size()))));
        const auto first = static_cast<std::uint32_t>(list.instances.size());
        list.instances.push_back({{rows[0], rows[1], rows[2]}, item.tint});
        const Piece* drawn = &piece;
        while (drawn->index_count == 0) drawn = &item.mesh->pieces[drawn->finer[0]];
        auto& draws = scenery.shadings[item.shading].features.has(Feature::blended) ? list.blended : list.opaque;
        for (const Faces faces : {Faces::front, Faces::both}) {
            draws.push_back(
                {item.mesh_index, item.shading, drawn->first_index, drawn->index_count, first, 1, faces, false});
        }
    }
    draw(plan);
    finish();
}

}  // namespace firsthand
