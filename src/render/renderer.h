#pragma once

#include <memory>

#include "render/canvas.h"
#include "render/screen_pass.h"
#include "render/surface_pass.h"
#include "view/planner.h"

namespace firsthand {

struct FrameStats {
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
};

// Draws frame plans. It needs a current GL 3.3 context for as long as it lives.
class Renderer {
public:
    // Uploads the level and compiles its shaders. If that adds an error to `problems`, it must not be used.
    Renderer(const Planner& planner, const Content& content, Problems& problems);

    FrameStats draw(const FramePlan& plan);

    // Waits until all that has been drawn is done.
    static void finish() { glFinish(); }

    [[nodiscard]] const Canvas& canvas() const { return canvas_; }

private:
    void draw_view(const DrawList& list, const FramePlan& plan);
    void warm_up(const Planner& planner);

    Canvas canvas_;
    SurfacePass surfaces_;
    SkyPass sky_;
    ScreenPass hurt_;
    GlObject view_block_{GlObject::Kind::buffer};
};

}  // namespace firsthand
