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

// The surface may be a pixel astray, from snapping or from its level of detail.
void lay_on_surface(bool wanted) {
    set_enabled(GL_POLYGON_OFFSET_FILL, wanted);
    glPolygonOffset(-2, -4);
}

// By the three planes of shaders/vertex.glsl.
void set_cutting(bool wanted) {
    for (const GLenum plane : {GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2}) set_enabled(plane, wanted);
}

Textures::Style style_of(const Ps1& ps1) {
    return {1, Reduction{ps1.texture_size, ps1.palette, ps1.color_bits}, ps1.smooth ? Filter::linear : Filter::nearest};
}

}  // namespace

SurfacePass::SurfacePass(const Planner& planner, Programs& programs) : planner_(planner), programs_(programs) {
    GLint alignment = 1;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    block_stride_ = (sizeof(MaterialBlock) + alignment - 1) / alignment * alignment;
}

void SurfacePass::follow() {
    const Catalog& catalog = planner_.scenery().catalog;
    if (std::exchange(content_, catalog.content()) != catalog.content()) {
        geometry_.clear();
        textures_ = {};
        ps1_textures_ = {};
    }
    geometry_.add_new(catalog.meshes());
    if (std::exchange(generation_, programs_.generation()) == programs_.generation()) return;
    materials_.clear();
    textures_.set_style({is_software_renderer() ? 1 : planner_.settings().preset().anisotropy});
    ps1_textures_.set_style(style_of(planner_.ps1()));
}

const SurfacePass::Materials& SurfacePass::materials_for(const Pipeline& pipeline) {
    const Catalog& catalog = planner_.scenery().catalog;
    Materials& materials = materials_[pipeline];
    if (std::exchange(materials.serial, catalog.serial()) == catalog.serial()) return materials;

    const std::span<const Shading> shadings = catalog.shadings();
    materials.list.resize(shadings.size());
    materials.bytes.resize(block_stride_ * shadings.size());
    for (std::size_t i = 0; i < shadings.size(); ++i) {
        if (materials.list[i].serial == shadings[i].serial) continue;
        const MaterialBlock block = material_block(shadings[i], pipeline.kind);
        std::memcpy(&materials.bytes[block_stride_ * i], &block, sizeof block);
        materials.list[i] = material_for(shadings[i], pipeline, materials);
    }
    glBindBuffer(GL_UNIFORM_BUFFER, materials.blocks);
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(materials.bytes.size()), materials.bytes.data(),
                 GL_STATIC_DRAW);
    return materials;
}

SurfacePass::GpuMaterial SurfacePass::material_for(const Shading& shading, const Pipeline& pipeline,
                                                   Materials& materials) {
    const Preset& preset = planner_.settings().preset();
    const Features features = features_in(pipeline, shading.features, preset);
    GLuint& program = materials.programs[{features, shading.shader}];
    if (program == 0)
        program = programs_.get(surface_recipe(pipeline, features, shading.shader, preset, planner_.ps1()));

    GpuMaterial material{.program = program,
                         .has_block = pipeline.kind != Pipeline::Kind::depth || features.has(Feature::masked),
                         .is_decal = shading.is_decal,
                         .serial = shading.serial};
    if (features.has(Feature::blended)) material.blend = shading.material.blend;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (!features.has(static_cast<Slot>(slot))) continue;
        const Map& map = shading.material.maps[slot];
        material.maps[slot] = (pipeline.kind == Pipeline::Kind::ps1 ? ps1_textures_ : textures_)
                                  .binding_for(map, planner_.scenery().catalog.image(map.texture));
    }
    return material;
}

void SurfacePass::draw(std::span<const Draw> draws, const Pipeline& pipeline) {
    if (draws.empty()) return;
    const Materials& materials = materials_for(pipeline);
    constexpr std::size_t triangles_a_flush = 20'000;
    std::size_t unflushed = 0;
    const Draw* last = nullptr;
    if (pipeline.portals) set_cutting(true);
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
    if (pipeline.portals) set_cutting(false);
    if (materials.list[last->shading].is_decal) lay_on_surface(false);
}

void SurfacePass::use(const Materials& materials, std::uint32_t shading, const GpuMaterial* before) const {
    const GpuMaterial& material = materials.list[shading];
    if (before == nullptr || before->program != material.program) glUseProgram(material.program);
    if (before == nullptr || before->blend != material.blend) set_blend(material.blend);
    if (material.is_decal != (before != nullptr && before->is_decal)) lay_on_surface(material.is_decal);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Binding& map = material.maps[slot];
        if (map.texture != 0 && (before == nullptr || before->maps[slot] != map)) bind(static_cast<Unit>(slot), map);
    }
    if (before != nullptr && !material.has_block) return;
    glBindBufferRange(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::material), materials.blocks,
                      static_cast<GLintptr>(block_stride_ * shading), sizeof(MaterialBlock));
}

}  // namespace firsthand
