#pragma once

#include "render/textures.h"
#include "view/planner.h"

namespace firsthand {

// Fills what no surface has covered.
class SkyPass {
public:
    SkyPass(const Planner& planner, Programs& programs) : planner_(planner), programs_(programs) {}

    // With `stars` it can show the night too, at some cost.
    void draw(const Sky& sky, const Pipeline& pipeline, bool stars);

    // For when the images that it has seen are gone, and others may have their addresses.
    void forget_images() {
        if (images_[0] != nullptr) texture_.reset();
    }

private:
    void upload(const Sky& sky);

    const Planner& planner_;
    Programs& programs_;
    std::array<const Image*, 6> images_{};  // What the texture holds.
    std::optional<GlObject> texture_;
    std::optional<GlObject> sampler_;
};

}  // namespace firsthand
