#pragma once

#include "render/blocks.h"
#include "render/light_textures.h"
#include "render/portal_pass.h"
#include "render/post_pass.h"
#include "render/sky_pass.h"
#include "render/surface_pass.h"

namespace firsthand {

struct FrameStats {
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
};

// Draws a planner's plans. It needs a current GL 3.3 context for as long as it lives.
class Renderer {
public:
    enum class Output : std::uint8_t { window, picture };

    // The planner must outlive it.
    Renderer(const Planner& planner, Output output);

    // The problem is one of the engine's shaders that the driver refuses, or a lack of memory. It leaves the output
    // bound.
    Result<FrameStats> draw(const FramePlan& plan);

    // Draws the plan with a speck of every material added to each view. Drivers finish compiling a shader only when it
    // is first drawn with, and again for each kind of texture, sampler and target, so this is done while a level loads.
    Result<FrameStats> warm_up(FramePlan& plan);

    // Waits until all that has been drawn is done.
    static void finish() { glFinish(); }

    // The last frame, if the output is a picture.
    [[nodiscard]] Picture read() const { return picture_.read(); }

    // Shaders whose files have been saved are compiled again for the next frame.
    void reload_shaders() { programs_.notice_saves(); }

    // The mistakes in shaders that are being drawn without.
    [[nodiscard]] std::vector<Problem> shader_problems() const { return programs_.mistakes(); }

    // How many have been compiled so far.
    [[nodiscard]] std::size_t shader_count() const { return programs_.builds(); }

private:
    void follow_planner();
    void begin_list(const DrawList& list, const ViewBlock& block);
    void draw_surfaces(std::span<const Draw> draws, const Pipeline& pipeline);
    void draw_shadows(const FramePlan& plan);
    void draw_view(const EyeView& view, const FramePlan& plan);
    void draw_list(const DrawList& list, const EyeView& view, const FramePlan& plan);
    void draw_hands(const FramePlan& plan);
    void draw_sky(const FramePlan& plan);

    const Planner& planner_;
    Output output_;
    Programs programs_;
    SurfacePass surfaces_{planner_, programs_};
    SkyPass sky_{planner_, programs_};
    PortalPass portals_{programs_};
    PostPass post_{planner_, programs_};
    LightTextures lights_;
    Target scene_;
    Target picture_;
    GlObject view_block_{GlObject::Kind::buffer};
    FrameStats stats_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const Content> content_;
    bool warming_ = false;
};

}  // namespace firsthand
