#pragma once

#include "render/textures.h"
#include "view/planner.h"

namespace firsthand {

// Fills what no surface has covered.
class SkyPass {
public:
    SkyPass(const Planner& planner, Programs& programs) : planner_(planner), programs_(programs) {}

    void draw(const Sky& sky, const Pipeline& pipeline);

private:
    void upload(const Sky& sky);

    const Planner& planner_;
    Programs& programs_;
    std::map<Pipeline, GLuint> variants_;
    std::optional<GlObject> texture_;
    std::optional<GlObject> sampler_;
};

}  // namespace firsthand
