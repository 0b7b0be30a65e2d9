#pragma once

#include "render/program.h"
#include "view/frame_plan.h"

namespace firsthand {

// Keeps each view to its own pixels: those whose stencil value is its depth. Every step leaves the stencil test as the
// view that is drawn next needs it, and the depth test as the frame started with it.
class PortalPass {
public:
    static constexpr std::size_t draws_each = 4;

    explicit PortalPass(Programs& programs);

    // The frame's first view has all the pixels.
    static void begin();
    static void end();

    // Before the outer view is drawn. It lays down the portal's depth, so that nothing behind it is shaded.
    void reserve(const EyeView& inner);

    // After it. The pixels that still have that depth go to the inner view, and are cleared.
    void enter(const EyeView& inner, bool clears_color);

    // They go back to the outer view.
    void leave(const EyeView& inner);

private:
    struct Step {
        int depth;  // Of the view whose pixels it works on.
        GLenum stencil = GL_KEEP;
        GLenum depth_test = GL_ALWAYS;
        bool writes_depth = false;
        bool writes_color = false;
    };

    void draw(const EyeView& inner, const Step& step);

    Programs& programs_;
    GlObject layout_{GlObject::Kind::vertex_array};
    GlObject corners_{GlObject::Kind::buffer};
};

}  // namespace firsthand
