#include "render/surface_pass.h"

#include <cstring>

#include "render/blocks.h"
#include "render/program.h"

namespace firsthand {
namespace {

constexpr std::array<std::string_view, slot_count> sampler_names{"color_map", "overlay_map", "opacity_map",
                                                                 "emission_map"};

Result<GlObject> build_variant(Features features) {
    std::vector<std::string_view> defines;
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
        if (features.has(static_cast<Feature>(i))) defines.push_back(feature_names[i]);
    }
    return build_program({"surface.vert", "surface.frag", defines, sampler_names});
}

void set_faces(const Draw& draw) {
    set_enabled(GL_CULL_FACE, draw.faces != Faces::both);
    glCullFace(draw.faces == Faces::back ? GL_FRONT : GL_BACK);
    glFrontFace(draw.mirrored ? GL_CW : GL_CCW);
}

}  // namespace

SurfacePass::SurfacePass(const Scenery& scenery, const Content& content, Problems& problems)
    : geometry_(scenery.meshes), textures_(content.images) {
    GLint alignment = 1;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    block_stride_ = (sizeof(MaterialBlock) + alignment - 1) / alignment * alignment;
    std::vector<std::byte> blocks(block_stride_ * scenery.shadings.size());

    for (const Shading& shading : scenery.shadings) {
        if (!programs_.contains(shading.features)) {
            Result<GlObject> program = build_variant(shading.features);
            if (!program) {
                problems.error(program.problem());
                return;
            }
            programs_.emplace(shading.features, std::move(*program));
        }
        const MaterialBlock block(shading);
        std::memcpy(&blocks[block_stride_ * materials_.size()], &block, sizeof block);
        GpuMaterial& material = materials_.emplace_back(GpuMaterial{programs_.at(shading.features)});
        for (std::size_t slot = 0; slot < slot_count; ++slot)
            material.maps[slot] = textures_.binding_for(shading.material.maps[slot]);
    }
    glBindBuffer(GL_UNIFORM_BUFFER, blocks_);
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(blocks.size()), blocks.data(), GL_STATIC_DRAW);
}

void SurfacePass::draw(std::span<const Draw> draws) const {
    const Draw* last = nullptr;
    for (const Draw& draw : draws) {
        if (last == nullptr || last->shading != draw.shading)
            use(draw.shading, last != nullptr ? &materials_[last->shading] : nullptr);
        if (last == nullptr || last->faces != draw.faces || last->mirrored != draw.mirrored) set_faces(draw);
        geometry_.draw(draw);
        last = &draw;
    }
}

void SurfacePass::use(std::uint32_t shading, const GpuMaterial* before) const {
    const GpuMaterial& material = materials_[shading];
    if (before == nullptr || before->program != material.program) glUseProgram(material.program);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Textures::Binding& map = material.maps[slot];
        if (map.texture != 0 && (before == nullptr || before->maps[slot] != map)) bind(slot, map);
    }
    glBindBufferRange(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::material), blocks_,
                      static_cast<GLintptr>(block_stride_ * shading), sizeof(MaterialBlock));
}

}  // namespace firsthand
