#include "view/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace firsthand {

bool View::may_see(const vec3& center, float radius) const {
    const vec4 clip = to_clip * vec4(center, 1);
    const vec2 beyond = (glm::abs(vec2(clip)) - clip.w) / glm::sqrt(zoom() * zoom() + 1.0f);
    return std::max({beyond.x, beyond.y, -clip.w}) <= radius;
}

float View::pixels_per_metre(const Bounds& bounds) const {
    if (purpose == Purpose::sun_shadow) return focal_pixels;
    const float distance = std::sqrt(bounds.distance_squared(vec3(0)));
    const float depth = std::max({nearest_depth(bounds), distance / edge_stretch, near});
    // Toward the picture's edge, perspective stretches things by their distance over their depth.
    const float farthest = glm::length(glm::max(-bounds.low, bounds.high));
    return focal_pixels / depth * std::min(farthest / depth, edge_stretch);
}

View view_from(const Camera& camera, ivec2 size, double clearance) {
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const float half_height = std::tan(glm::radians(camera.fov) / 2);
    const float edge_stretch = glm::length(vec3(half_height * aspect, half_height, 1));
    // The near plane's corners stay inside the player's capsule, or inside the clearance.
    const float near = static_cast<float>(std::max(clearance / 2, 0.11)) / std::max(edge_stretch, 1.5f);
    const mat4 projection = glm::infinitePerspective(glm::radians(camera.fov), aspect, near);
    return {.eye = camera.position,
            .to_clip = projection * mat4(glm::mat4_cast(glm::conjugate(camera.orientation))),
            .size = size,
            .near = near,
            .focal_pixels = static_cast<float>(size.y) / 2 / half_height,
            .edge_stretch = edge_stretch};
}

}  // namespace firsthand
