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

private:
    void upload(const Sky& sky);

    const Planner& planner_;
    Programs& programs_;
    std::map<std::pair<Pipeline, bool>, GLuint> variants_;  // With stars, and without.
    std::optional<GlObject> texture_;
    std::optional<GlObject> sampler_;
};

}  // namespace firsthand
