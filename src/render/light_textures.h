#pragma once

#include "render/target.h"
#include "render/textures.h"
#include "view/planner.h"

namespace firsthand {

// Layers of depth that are drawn to one at a time, and read with a comparison.
class ShadowMaps {
public:
    // What the maps held is lost if either is new.
    void resize(int side, int layers);

    // Makes the layer the target and the region the scissor box, and starts the region as the place says.
    void begin(const ShadowView::Place& place);

    void bind_to(Unit unit);

private:
    // A layer with only the still scenery in it.
    struct Copy {
        GlObject framebuffer{GlObject::Kind::framebuffer};
        GlObject depth{GlObject::Kind::renderbuffer};
    };

    void allocate();
    GLuint copy_of(int layer);

    int side_ = 0;
    int layers_ = 0;
    std::map<int, Copy> copies_;
    std::optional<GlObject> texture_;  // Made at first use, so that the PlayStation look does not pay for it.
    GlObject sampler_ = make_sampler(smooth_and_clamped);
    GlObject framebuffer_{GlObject::Kind::framebuffer};
};

// All that surfaces are lit by, apart from the numbers in the view's block.
class LightTextures {
public:
    // Gives the shadow maps the sizes that the planner now wants.
    void follow(const Planner& planner);

    [[nodiscard]] ShadowMaps& maps(ShadowView::Maps which) { return which == ShadowView::Maps::sun ? sun_ : lamp_; }

    // Uploads what has changed, and binds all that the plan's pipeline reads.
    void bind_all(const FramePlan& plan);

private:
    void bind_lamps(const LampClusters& lamps, bool in_rows);
    void bind_volume(const std::shared_ptr<const LightVolume>& volume);
    void bind_reflections(const std::shared_ptr<const Reflections>& reflections);

    ShadowMaps sun_;
    ShadowMaps lamp_;
    GlObject lamp_rows_{GlObject::Kind::texture};
    GlObject lamp_buffer_{GlObject::Kind::buffer};
    GlObject lamps_{GlObject::Kind::texture};
    GlObject cells_{GlObject::Kind::texture};
    GlObject bricks_{GlObject::Kind::texture};
    std::optional<GlObject> cube_;
    GlObject sharp_ = make_sampler({Wrap::clamp, Wrap::clamp, Filter::nearest, false});
    GlObject smooth_ = make_sampler(smooth_and_clamped);
    GlObject blurring_ = make_sampler({Wrap::clamp, Wrap::clamp, Filter::linear, true});
    std::shared_ptr<const LightVolume> volume_;  // What the textures now hold.
    std::shared_ptr<const Reflections> reflections_;
};

}  // namespace firsthand
