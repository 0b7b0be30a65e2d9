#pragma once

#include <span>
#include <vector>

#include "render/gl.h"
#include "view/draw_list.h"

namespace firsthand {

// All of a level's meshes in one set of buffers, so that going from one to the next changes no GL state.
class Geometry {
public:
    explicit Geometry(std::span<const Mesh* const> meshes);

    // Uploads the list's instances and loose triangles. Call before its draws.
    void begin(const DrawList& list) const;

    // `before` is the draw just made, if nothing else has been drawn since.
    void draw(const Draw& draw, const Draw* before) const;

private:
    struct Buffers {
        Buffers();
        void fill(std::span<const Mesh* const> meshes, GLenum usage) const;

        GlObject layout{GlObject::Kind::vertex_array};
        GlObject positions{GlObject::Kind::buffer};
        GlObject attributes{GlObject::Kind::buffer};
        GlObject indices{GlObject::Kind::buffer};
    };

    struct Start {
        std::size_t vertex = 0;
        std::size_t index = 0;
    };

    std::vector<Start> starts_;
    Buffers fixed_;
    Buffers loose_;
    GlObject instances_{GlObject::Kind::buffer};
};

}  // namespace firsthand
