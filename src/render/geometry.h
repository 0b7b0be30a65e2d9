#pragma once

#include <span>
#include <vector>

#include "render/gl.h"
#include "view/draw_list.h"

namespace firsthand {

// The meshes that a level starts with are in one set of buffers, so that going from one to the next changes no GL
// state. Those that come later are in further sets.
class Geometry {
public:
    // Uploads those that have joined the list's end since the last call.
    void add_new(std::span<const Mesh* const> meshes);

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
        GLuint layout = 0;
        std::size_t vertex = 0;
        std::size_t index = 0;
    };

    [[nodiscard]] Start start_of(const Draw& draw) const {
        return draw.mesh == Draw::loose ? Start{loose_.layout} : starts_[draw.mesh];
    }

    std::vector<Start> starts_;
    std::vector<Buffers> fixed_;
    Buffers loose_;
    GlObject instances_{GlObject::Kind::buffer};
};

}  // namespace firsthand
