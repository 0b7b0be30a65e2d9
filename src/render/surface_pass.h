#pragma once

#include "render/geometry.h"
#include "render/textures.h"
#include "view/planner.h"

namespace firsthand {

// Draws meshes with their materials, changing as little GL state as it can between draws.
class SurfacePass {
public:
    SurfacePass(const Planner& planner, Programs& programs);

    // Call once for each frame. It uploads new meshes, and drops what the planner no longer has.
    void follow();
    void set_joints(std::span<const JointRows> joints) const { geometry_.set_joints(joints); }

    // Call once for each view, before its draws.
    void begin(const DrawList& list) { geometry_.begin(list); }

    // The first use of a pipeline compiles its variant of every material.
    void draw(std::span<const Draw> draws, const Pipeline& pipeline);

private:
    struct GpuMaterial {
        GLuint program = 0;
        std::array<Binding, slot_count> maps;
        std::optional<Blend> blend;
        bool has_block = true;
        bool is_decal = false;
        std::uint64_t serial = 0;  // Of the shading that it was made from.
    };

    struct Materials {
        std::vector<GpuMaterial> list;
        std::vector<std::byte> bytes;
        GlObject blocks{GlObject::Kind::buffer};
        std::map<std::pair<Features, std::string>, GLuint> programs;
        std::uint64_t serial = 0;
    };

    const Materials& materials_for(const Pipeline& pipeline);
    GpuMaterial material_for(const Shading& shading, const Pipeline& pipeline, Materials& materials);
    void use(const Materials& materials, std::uint32_t shading, const GpuMaterial* before) const;

    const Planner& planner_;
    Programs& programs_;
    std::shared_ptr<const Content> content_;  // What the geometry and the textures are of.
    std::uint64_t generation_ = 0;            // Of the programs that the materials name.
    Geometry geometry_;
    Textures textures_;
    Textures ps1_textures_;
    std::map<Pipeline, Materials> materials_;
    std::size_t block_stride_ = 0;
    // A software renderer fills no pixel until it is flushed, and its other threads would idle through the vertices.
    bool flushes_ = is_software_renderer();
};

}  // namespace firsthand
