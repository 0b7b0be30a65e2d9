#pragma once

#include "render/target.h"
#include "render/textures.h"
#include "view/planner.h"

namespace firsthand {

// All that happens to a frame between the last surface and the screen.
class PostPass {
public:
    PostPass(const Planner& planner, Programs& programs) : planner_(planner), programs_(programs) {}

    // What the surfaces are to be drawn on. With no effects it is plain sRGB, so that colours reach the screen
    // unchanged.
    [[nodiscard]] Target::Format scene_format(const FramePlan& plan) const;

    // Returns how many draws it took.
    std::size_t draw(const Target& scene, const FramePlan& plan, const Destination& destination);

private:
    enum class Step : std::uint8_t { bright, across, down, copy, develop, antialias, ps1, hurt };

    void run(Step step, const Target& source, const Destination& destination);
    void run_games(const Target& source, const Target& scene, const FramePlan& plan, const Destination& destination);
    void develop(const Target& scene, const Destination& destination);
    void spread_bloom(const Target& scene);
    GLuint program_for(Step step);
    [[nodiscard]] bool antialiases() const;

    const Planner& planner_;
    Programs& programs_;
    std::size_t draws_ = 0;
    GlObject sampler_ = make_sampler(smooth_and_clamped);
    std::array<std::array<Target, 2>, 4> bloom_;  // A ping and a pong at each size.
    std::array<Target, 2> developed_;
    GlObject sharp_ = make_sampler({Wrap::clamp, Wrap::clamp, Filter::nearest, false});
    Target games_;  // What the game's shader reads in the modern look, and writes in the other.
};

}  // namespace firsthand
