#pragma once

#include <deque>
#include <span>
#include <vector>

#include "render/gl.h"
#include "scenery/skins.h"
#include "view/draw_list.h"

namespace firsthand {

// The meshes that a level starts with are in one set of buffers, so that going from one to the next changes no GL
// state. Those that come later are in further sets, and so are those that are skinned.
class Geometry {
public:
    Geometry();

    // Uploads those that have joined the list's end since the last call.
    void add_new(std::span<const Mesh* const> meshes);
    void clear();

    // Once for each frame.
    void set_joints(std::span<const JointRows> rows) const;

    // Uploads the list's instances and loose triangles. Call before its draws.
    void begin(const DrawList& list) const;

    // `before` is the draw just made, if nothing else has been drawn since.
    void draw(const Draw& draw, const Draw* before) const;

private:
    struct Buffers {
        void fill(std::span<const Mesh* const> meshes, GLenum usage) const;
        void use() const;

        GlObject positions{GlObject::Kind::buffer};
        GlObject attributes{GlObject::Kind::buffer};
        GlObject influences{GlObject::Kind::buffer};
        GlObject indices{GlObject::Kind::buffer};
    };

    struct Start {
        const Buffers* buffers = nullptr;
        std::size_t vertex = 0;
        std::size_t index = 0;
    };

    void add_set(std::span<const Mesh* const> meshes, std::size_t first, bool skinned);

    [[nodiscard]] Start start_of(const Draw& draw) const {
        return draw.mesh == Draw::loose ? Start{&loose_} : starts_[draw.mesh];
    }

    // One serves every set, since Mesa lays a new one out differently and would compile each shader again for it.
    GlObject layout_{GlObject::Kind::vertex_array};
    std::vector<Start> starts_;
    std::deque<Buffers> fixed_;
    Buffers loose_;
    GlObject instances_{GlObject::Kind::buffer};
    GlObject joints_{GlObject::Kind::texture};
};

}  // namespace firsthand
