#pragma once

#include "view/planner.h"

// The uniform blocks of shaders/blocks.glsl, member for member, in std140 layout.
namespace firsthand {

struct ViewBlock {
    mat4 to_clip{1};
    mat4 to_ray{1};
    vec2 size{0};
    vec2 clusters_per_pixel{0};
    vec4 to_sun{0};
    vec4 sun{0};
    vec4 from_above{0};
    vec4 from_below{0};
    vec4 fog{0};
    float fog_start = 0;
    float fog_end = 1;
    float exposure = 1;
    float headlamp = 0;

    mat4 to_light{1};
    std::array<vec4, 3> cascades{};
    float shadow_width = 0;
    float shadow_texel_depth = 0;
    vec2 shadow_focus{0};
    std::array<vec4, most_grids> grid_origins{};
    std::array<vec4, most_grids> grid_cells{};
    std::array<vec4, 2 * most_grids> grid_bounds{};

    vec4 zenith{0};
    vec4 horizon{0};
    vec4 ground{0};
    vec4 sky_tint{0};
    vec4 to_sky_sun{0};
    vec4 sky_sun{0};
    float night = 0;
    float cloud_drift = 0;
    float pixel_angle = 0;
    float hurt = 0;

    vec4 eye{0};
    vec4 inputs{0};
    std::array<vec4, 3> torch{};
    float seconds = 0;
    float near = 0;
    vec2 shadow_layers{0};
    glm::ivec4 cluster_steps{0};
    vec4 tiles{0};
    std::array<vec4, 3> planes{no_plane, no_plane, no_plane};
    vec3 skins{0};
    float nearness = 1;
};

[[nodiscard]] ViewBlock shadow_block(const View& view);

// `view` is the eye's own, or the part of it that is before a portal.
[[nodiscard]] ViewBlock view_block(const View& view, const EyeView& eye, const FramePlan& plan, const Planner& planner);

struct MaterialBlock {
    vec4 color;
    vec4 emission;
    float roughness;
    float metalness;
    float specular;
    float alpha_cutoff;
    float tiles_per_metre;
    float normal_scale;
    float occlusion_strength;
    float parallax;
    float depth_of_black;
    float covers;
    float plain_alpha;
    float least_alpha;
    vec4 inputs;
    std::array<std::array<vec4, 3>, 2> uv_transforms{};
};

[[nodiscard]] MaterialBlock material_block(const Shading& shading, Pipeline::Kind kind);

}  // namespace firsthand
