#include "render/surface_pass.h"

#include <cstring>

#include "render/blocks.h"
#include "render/variants.h"

namespace firsthand {
namespace {

void set_faces(const Draw& draw) {
    set_enabled(GL_CULL_FACE, draw.faces != Faces::both);
    glFrontFace(draw.mirrored ? GL_CW : GL_CCW);
}

// The material's alpha already holds the half or the quarter.
void set_blend(std::optional<Blend> blend) {
    set_enabled(GL_BLEND, blend.has_value());
    glBlendEquation(blend == Blend::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, blend <= Blend::average ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

Textures::Style style_of(const Ps1& ps1) {
    return {1, Reduction{ps1.texture_size, ps1.palette, ps1.color_bits}, ps1.smooth ? Filter::linear : Filter::nearest};
}

}  // namespace

SurfacePass::SurfacePass(const Planner& planner, Programs& programs)
    : planner_(planner),
      programs_(programs),
      geometry_(planner.scenery().meshes),
      textures_(planner.scenery().content.images,
                {is_software_renderer() ? 1 : planner.settings().preset().anisotropy}),
      ps1_textures_(planner.scenery().content.images, style_of(planner.ps1())) {
    GLint alignment = 1;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    block_stride_ = (sizeof(MaterialBlock) + alignment - 1) / alignment * alignment;
}

const SurfacePass::Materials& SurfacePass::materials_for(const Pipeline& pipeline) {
    const auto [entry, is_new] = materials_.try_emplace(pipeline);
    Materials& materials = entry->second;
    if (!is_new) return materials;

    const bool is_ps1 = pipeline.kind == Pipeline::Kind::ps1;
    const char* fragment =
        std::array{"surface.frag", "ps1.frag", "depth.frag"}[static_cast<std::size_t>(pipeline.kind)];
    const std::vector<Shading>& shadings = planner_.scenery().shadings;
    std::vector<std::byte> blocks(block_stride_ * shadings.size());
    for (const Shading& shading : shadings) {
        const MaterialBlock block = material_block(shading, pipeline.kind);
        std::memcpy(&blocks[block_stride_ * materials.list.size()], &block, sizeof block);

        const Features features = features_in(pipeline, shading.features, planner_.settings().preset());
        GpuMaterial& material = materials.list.emplace_back();
        material.program = programs_.get(is_ps1 ? "ps1.vert" : "surface.vert", fragment,
                                         surface_defines(pipeline, features, planner_));
        material.has_block = pipeline.kind != Pipeline::Kind::depth || features.has(Feature::masked);
        if (features.has(Feature::blended)) material.blend = shading.material.blend;
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            if (!features.has(static_cast<Slot>(slot))) continue;
            material.maps[slot] = (is_ps1 ? ps1_textures_ : textures_).binding_for(shading.material.maps[slot]);
        }
    }
    glBindBuffer(GL_UNIFORM_BUFFER, materials.blocks);
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(blocks.size()), blocks.data(), GL_STATIC_DRAW);
    return materials;
}

void SurfacePass::draw(std::span<const Draw> draws, const Pipeline& pipeline) {
    if (draws.empty()) return;
    const Materials& materials = materials_for(pipeline);
    constexpr std::size_t triangles_a_flush = 20'000;
    std::size_t unflushed = 0;
    const Draw* last = nullptr;
    for (const Draw& draw : draws) {
        if (last == nullptr || last->shading != draw.shading)
            use(materials, draw.shading, last != nullptr ? &materials.list[last->shading] : nullptr);
        if (last == nullptr || last->faces != draw.faces || last->mirrored != draw.mirrored) set_faces(draw);
        geometry_.draw(draw, last);
        last = &draw;
        unflushed += draw.triangles();
        if (flushes_ && unflushed > triangles_a_flush) {
            glFlush();
            unflushed = 0;
        }
    }
    set_blend(std::nullopt);
}

void SurfacePass::use(const Materials& materials, std::uint32_t shading, const GpuMaterial* before) const {
    const GpuMaterial& material = materials.list[shading];
    if (before == nullptr || before->program != material.program) glUseProgram(material.program);
    if (before == nullptr || before->blend != material.blend) set_blend(material.blend);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Binding& map = material.maps[slot];
        if (map.texture != 0 && (before == nullptr || before->maps[slot] != map)) bind(static_cast<Unit>(slot), map);
    }
    if (before != nullptr && !material.has_block) return;
    glBindBufferRange(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::material), materials.blocks,
                      static_cast<GLintptr>(block_stride_ * shading), sizeof(MaterialBlock));
}

}  // namespace firsthand
