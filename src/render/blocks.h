#pragma once

#include "view/planner.h"

// The uniform blocks of shaders/blocks.glsl, member for member, in std140 layout.
namespace firsthand {

struct ViewBlock {
    ViewBlock(const View& view, const FramePlan& plan);

    mat4 to_clip;
    mat4 to_ray;
    vec4 to_sun;
    vec4 sun;
    vec4 from_above;
    vec4 from_below;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    float pixel_angle;
    float hurt;
    vec2 unused{0};
};

struct MaterialBlock {
    explicit MaterialBlock(const Shading& shading);

    vec4 color;
    vec4 emission;
    float shininess;
    float metalness;
    float specular;
    float alpha_cutoff;
    vec4 tiles_per_metre;
    std::array<std::array<vec4, 3>, slot_count> uv_transforms{};
};

}  // namespace firsthand
