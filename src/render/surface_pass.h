#pragma once

#include "render/geometry.h"
#include "render/textures.h"
#include "view/scenery.h"

namespace firsthand {

// Draws meshes with their materials, changing as little GL state as it can between draws.
class SurfacePass {
public:
    // Compiles every shader variant that the scenery needs.
    SurfacePass(const Scenery& scenery, const Content& content, Problems& problems);

    // Call once for each view, before its draws.
    void begin(std::span<const Instance> instances) const { geometry_.bind(instances); }

    void draw(std::span<const Draw> draws) const;

private:
    struct GpuMaterial {
        GLuint program = 0;
        std::array<Textures::Binding, slot_count> maps;
    };

    void use(std::uint32_t shading, const GpuMaterial* before) const;

    Geometry geometry_;
    Textures textures_;
    std::map<Features, GlObject> programs_;
    std::vector<GpuMaterial> materials_;
    GlObject blocks_{GlObject::Kind::buffer};
    std::size_t block_stride_ = 0;
};

}  // namespace firsthand
