#include "render/blocks.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace firsthand {
namespace {

// What the player holds is lit as if it were this much nearer and smaller, which keeps a sword's tip within their
// capsule, and so out of the dark inside a wall.
constexpr float hands_nearness = 0.18f;

// From a point on the screen, as (x, y, 1), to the direction that it looks in.
mat4 rays_of(const mat4& to_clip) {
    const auto column = [&](int i) { return vec3(to_clip[i].x, to_clip[i].y, to_clip[i].w); };
    return {glm::inverse(mat3(column(0), column(1), column(2)))};
}

// The PlayStation look adds emission and fog to a colour that is already sRGB.
vec4 as_drawn(const vec3& linear, Pipeline::Kind kind) {
    return {kind == Pipeline::Kind::ps1 ? to_srgb(linear) : linear, 0};
}

void set_shadows(ViewBlock& block, const SunShadowMaps& maps, int count, int map_size, const dvec3& eye) {
    const SunShadowMaps::Cascade& last = maps.cascades[count - 1];
    const dvec3 scale = 1.0 / dvec3(2 * last.half, 2 * last.half, maps.depth);
    const dvec3 from_middle = dmat3(maps.to_light) * (eye - maps.origin) - dvec3(last.center, 0);
    block.to_light = mat4(mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z) * maps.to_light);
    block.to_light[3] = vec4(from_middle * scale + dvec3(0.5, 0.5, 0), 1);
    block.shadow_width = static_cast<float>(2 * last.half);
    block.shadow_texel_depth = static_cast<float>(2 * last.half / map_size / maps.depth);
    block.shadow_focus = (maps.focus - last.center) * dvec2(scale) + 0.5;
    block.shadow_layers = {maps.cascades[0].layer, last.layer};
    for (int i = 0; i + 1 < count; ++i) {
        const auto& [center, half, reach, layer] = maps.cascades[i];
        block.cascades[i] =
            vec4((last.center - last.half - center + half) / (2 * half), last.half / half, reach * scale.x);
    }
}

// After an edit, the light may for a while have been measured on more grids than the level now has, or on fewer.
void set_grids(ViewBlock& block, const LightVolume& volume, std::size_t count, const dvec3& anchor, const dvec3& eye) {
    const std::vector<std::size_t> chosen = volume.grids_around(anchor);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t index = i + 1 < std::min(count, chosen.size()) ? chosen[i] : chosen.back();
        const Grid& grid = volume.grids[index];
        int first_layer = 0;
        for (const Grid& earlier : std::span(volume.grids).first(index)) first_layer += earlier.cells.z;
        block.grid_origins[i] = vec4(grid.position(dvec3(0)) - eye, 1 / grid.spacing);
        block.grid_cells[i] = vec4(grid.cells, first_layer);
        block.grid_bounds[2 * i] = vec4(glm::mix(vec3(0), vec3(-1e9f), grid.reaches_low), 0);
        block.grid_bounds[2 * i + 1] = vec4(glm::mix(vec3(grid.cells), vec3(1e9f), grid.reaches_high), 0);
    }
}

}  // namespace

ViewBlock shadow_block(const View& view) {
    return {.to_clip = view.to_clip, .eye = {view.eye, 0}};
}

ViewBlock view_block(const View& view, const EyeView& eye, const FramePlan& plan, const Planner& planner) {
    const Environment& environment = planner.environment();
    const Lighting& lighting = plan.lighting;
    const Sky& sky = lighting.sky;
    // With no tone mapping to take them in, the PlayStation look scales down a sun and sky that would pass white.
    const bool is_ps1 = plan.pipeline.kind == Pipeline::Kind::ps1;
    const float gain =
        eye.exposure /
        (is_ps1 && !environment.ambient ? std::max(largest(lighting.sun + lighting.from_above), 1.0f) : 1);
    const Fog fog = environment.fog.value_or(Fog{.start = 1e15f, .end = 2e15f});  // Its shaders may have fog even so.
    ViewBlock block{
        .to_clip = view.to_clip,
        .to_ray = rays_of(view.to_clip),
        .size = view.size,
        .clusters_per_pixel = vec2(LampClusters::size) / vec2(view.size),
        .to_sun = {lighting.to_sun, 0},
        .sun = {lighting.sun * gain, 0},
        .from_above = {lighting.from_above * gain, 0},
        .from_below = {lighting.from_below * gain, 0},
        .fog = as_drawn(lighting.fog, plan.pipeline.kind),
        .fog_start = fog.start,
        .fog_end = fog.end,
        .exposure = eye.exposure,
        .headlamp = plan.headlamp,
        .zenith = {sky.zenith, 0},
        .horizon = {sky.horizon, 0},
        .ground = {sky.ground, 0},
        .sky_tint = {sky.tint, 0},
        .to_sky_sun = {sky.to_sun, 0},
        .sky_sun = {clamp_length(sky.sun, 2), 0},
        .night = sky.night,
        .cloud_drift = static_cast<float>(std::fmod(plan.seconds * 0.0012, 10)),  // The pattern repeats by then.
        .pixel_angle = 1 / view.focal_pixels,
        .hurt = plan.hurt,
        .eye = {view.eye, 0},
        .inputs = plan.post_inputs,
        .seconds = static_cast<float>(plan.seconds),
        .near = view.near,
        .cluster_steps = {eye.lamps.steps, 0},
        .tiles = {eye.lamps.tiles.low, eye.lamps.tiles.high - 1},
        .planes = {view.exit, view.entry, view.doorway},
        .skins = view.skins,
        .nearness = view.is_hands ? hands_nearness : 1};
    if (const std::optional<Lamp>& torch = plan.torch) {
        block.torch = {vec4(torch->position - view.eye, 1 / (torch->range * torch->range)),
                       vec4(torch->color * eye.exposure, 0), torch->beam};
    }
    const int cascades = plan.pipeline.sun_cascades;
    if (cascades > 0)
        set_shadows(block, eye.sun_shadows, cascades, planner.settings().preset().sun_shadow_size, view.eye);
    if (plan.indirect) set_grids(block, *plan.indirect, plan.pipeline.probe_grids, eye.anchor, view.eye);
    return block;
}

MaterialBlock material_block(const Shading& shading, Pipeline::Kind kind) {
    const Material& material = shading.material;
    constexpr std::array<float, 5> strengths{1, 0.5f, 1, 1, 0.25f};  // By blend mode.
    MaterialBlock block{.color = material.color * vec4(1, 1, 1, strengths[static_cast<std::size_t>(material.blend)]),
                        .emission = as_drawn(material.emission, kind),
                        .roughness = std::clamp(material.roughness, 0.0f, 1.0f),
                        .metalness = std::clamp(material.metalness, 0.0f, 1.0f),
                        .specular = material.specular,
                        .alpha_cutoff = material.alpha_cutoff,
                        .tiles_per_metre = shading.tile > 0 ? 1 / shading.tile : 0,
                        .normal_scale = material.normal_scale,
                        .occlusion_strength = material.occlusion_strength,
                        .parallax = material.parallax,
                        .depth_of_black = material.white_is_deep ? 0.0f : 1.0f,
                        .covers = material.blend <= Blend::average ? 1.0f : 0.0f,
                        .plain_alpha = material.blend == Blend::alpha && !shading.is_effect ? 1.0f : 0.0f,
                        .least_alpha = material.alpha_mode == AlphaMode::opaque ? 1.0f : 0.0f,
                        .inputs = shading.inputs};
    // Each u and v is a dot product with both of a vertex's sets of coordinates, plus an offset.
    for (std::size_t i = 0; i < shading.coordinates.size(); ++i) {
        const Map& map = shading.coordinates[i];
        for (int axis = 0; axis < 2; ++axis) {
            const vec2 weights(map.uv_transform[0][axis], map.uv_transform[1][axis]);
            block.uv_transforms[i][axis] = map.uv_set == 0 ? vec4(weights, 0, 0) : vec4(0, 0, weights);
        }
        block.uv_transforms[i][2] = vec4(map.uv_transform[2], 0);
    }
    return block;
}

}  // namespace firsthand
