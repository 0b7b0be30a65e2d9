#include "app/marker.h"

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>

namespace firsthand {

MarkerPlace place_marker(const dvec3& target, const Camera& camera, ivec2 size) {
    const dvec3 seen = glm::conjugate(camera.orientation) * (target - camera.position);
    const double focal_pixels = size.y / 2.0 / std::tan(glm::radians(camera.fov / 2.0));
    const dvec2 room = dvec2(size) / 2.0 - 0.1 * std::min(size.x, size.y);
    const bool is_behind = seen.z > -1e-6;
    // Behind the eye it slides along the bottom edge, as on a compass.
    dvec2 offset = is_behind ? dvec2(seen.x, seen.z - seen.y + 1e-6) : dvec2(seen.x, -seen.y) * focal_pixels / -seen.z;
    const double excess = std::max({std::abs(offset.x) / room.x, std::abs(offset.y) / room.y, 1e-12});
    const bool off_screen = is_behind || excess > 1;
    if (off_screen) offset /= excess;
    return {offset, off_screen, static_cast<float>(arc_tangent(offset.x, -offset.y)), glm::length(seen)};
}

}  // namespace firsthand
