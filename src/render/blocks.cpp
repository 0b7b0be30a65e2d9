#include "render/blocks.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace firsthand {
namespace {

// From a point on the screen, as (x, y, 1), to the direction that it looks in.
mat4 rays_of(const mat4& to_clip) {
    const auto column = [&](int i) { return vec3(to_clip[i].x, to_clip[i].y, to_clip[i].w); };
    return {glm::inverse(mat3(column(0), column(1), column(2)))};
}

// The Blinn-Phong exponent whose highlight is as wide as a microfacet surface's of this roughness.
float shininess_of(float roughness) {
    const float slope = std::clamp(roughness * roughness, 0.01f, 1.0f);
    return std::max(2 / (slope * slope) - 2, 1.0f);
}

}  // namespace

ViewBlock::ViewBlock(const View& view, const FramePlan& plan)
    : to_clip(view.to_clip),
      to_ray(rays_of(view.to_clip)),
      to_sun(plan.lighting.to_sun, 0),
      sun(plan.lighting.sun, 0),
      from_above(plan.lighting.from_above, 0),
      from_below(plan.lighting.from_below, 0),
      zenith(plan.lighting.sky.zenith, 0),
      horizon(plan.lighting.sky.horizon, 0),
      ground(plan.lighting.sky.ground, 0),
      pixel_angle(1 / view.focal_pixels),
      hurt(plan.hurt) {}

MaterialBlock::MaterialBlock(const Shading& shading)
    : color(shading.material.color),
      emission(shading.material.emission, 0),
      shininess(shininess_of(shading.material.roughness)),
      metalness(std::clamp(shading.material.metalness, 0.0f, 1.0f)),
      specular(shading.material.specular),
      alpha_cutoff(shading.material.alpha_cutoff),
      tiles_per_metre(shading.tile > 0 ? 1 / shading.tile : 0) {
    // Each map's u and v are dot products with both sets of coordinates, plus an offset.
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Map& map = shading.material.maps[slot];
        for (int axis = 0; axis < 2; ++axis) {
            const vec2 weights(map.uv_transform[0][axis], map.uv_transform[1][axis]);
            uv_transforms[slot][axis] = map.uv_set == 0 ? vec4(weights, 0, 0) : vec4(0, 0, weights);
        }
        uv_transforms[slot][2] = vec4(map.uv_transform[2], 0);
    }
}

}  // namespace firsthand
