#include "view/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>

namespace firsthand {

Region View::region() const {
    const auto pixel = [&](const vec2& at) { return ivec2(glm::round((at + 1.0f) / 2.0f * vec2(size))); };
    return {pixel(low), pixel(high)};
}

bool View::may_see(const vec3& center, float radius) const {
    const vec4 point(center, 1);
    const vec4 clip = to_clip * point;
    const vec4 sides(low, high);
    const vec4 zooms(zoom(), zoom());
    const vec4 beyond = (vec4(vec2(clip), vec2(clip)) - sides * clip.w) / glm::sqrt(zooms * zooms + sides * sides);
    return std::max({-beyond.x, -beyond.y, beyond.z, beyond.w, -clip.w, -glm::dot(exit, point)}) <= radius;
}

bool View::may_see(const Bounds& bounds) const {
    const mat4 rows = glm::transpose(to_clip);
    const std::array planes{rows[0] - rows[3] * low.x,
                            rows[1] - rows[3] * low.y,
                            rows[3] * high.x - rows[0],
                            rows[3] * high.y - rows[1],
                            exit,
                            entry};
    return std::ranges::all_of(planes, [&](const vec4& plane) { return highest_over(plane, bounds) > 0; });
}

float View::pixels_per_metre(const Bounds& bounds) const {
    if (purpose == Purpose::sun_shadow) return focal_pixels;
    const float distance = std::sqrt(bounds.distance_squared(vec3(0)));
    const float depth = std::max({nearest_depth(bounds), distance / edge_stretch, near});
    // Toward the picture's edge, perspective stretches things by their distance over their depth.
    const float farthest = glm::length(glm::max(-bounds.low, bounds.high));
    return focal_pixels / depth * std::min(farthest / depth, edge_stretch);
}

View cropped(View view, const Region& region) {
    if (region.size() == view.size) return view;
    const vec2 scale = vec2(view.size) / vec2(region.size());
    const vec2 middle = vec2(region.low + region.high) / vec2(view.size) - 1.0f;
    const mat4 crop(vec4(scale.x, 0, 0, 0), vec4(0, scale.y, 0, 0), vec4(0, 0, 1, 0), vec4(-middle * scale, 0, 1));
    view.to_clip = crop * view.to_clip;
    view.size = region.size();
    return view;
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
