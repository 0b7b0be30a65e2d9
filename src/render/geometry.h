#pragma once

#include <span>
#include <vector>

#include "assets/model.h"
#include "render/gl.h"
#include "view/draw_list.h"

namespace firsthand {

// All of a level's meshes in one set of buffers, so that going from one to the next changes no GL state.
class Geometry {
public:
    explicit Geometry(std::span<const Mesh* const> meshes);

    // Call before the draws that use these instances.
    void bind(std::span<const Instance> instances) const;

    void draw(const Draw& draw) const;

private:
    struct Start {
        std::size_t vertex;
        std::size_t index;
    };

    std::vector<Start> starts_;
    GlObject layout_{GlObject::Kind::vertex_array};
    GlObject positions_{GlObject::Kind::buffer};
    GlObject attributes_{GlObject::Kind::buffer};
    GlObject indices_{GlObject::Kind::buffer};
    GlObject instances_{GlObject::Kind::buffer};
};

}  // namespace firsthand
