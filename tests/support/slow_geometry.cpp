#include "support/slow_geometry.h"

#include <algorithm>

namespace firsthand::test {
namespace {

bool lies_over(const Triangle& triangle, const dvec3& normal, const dvec3& point) {
    for (int i = 0; i < 3; ++i) {
        const dvec3 from = triangle[i];
        if (glm::dot(glm::cross(dvec3(triangle[(i + 1) % 3]) - from, point - from), normal) < 0) return false;
    }
    return normal != dvec3(0);
}

dvec3 normal_of(const Triangle& t) {
    return direction_or(glm::cross(dvec3(t[1]) - dvec3(t[0]), dvec3(t[2]) - dvec3(t[0])), dvec3(0));
}

}  // namespace

double distance_to(const Triangle& triangle, const dvec3& point) {
    const dvec3 normal = normal_of(triangle);
    if (lies_over(triangle, normal, point)) return std::abs(glm::dot(point - dvec3(triangle[0]), normal));
    double least = infinity;
    for (int i = 0; i < 3; ++i) {
        const dvec3 from = triangle[i];
        const dvec3 edge = dvec3(triangle[(i + 1) % 3]) - from;
        const double along =
            std::clamp(glm::dot(point - from, edge) / std::max(length_squared(edge), 1e-300), 0.0, 1.0);
        least = std::min(least, glm::distance(from + edge * along, point));
    }
    return least;
}

double clearance(const Triangle& triangle, const Capsule& capsule) {
    // The distance along the axis is convex, so a ternary search finds its least.
    const auto at = [&](double height) { return distance_to(triangle, dvec3(capsule.feet) + dvec3(0, height, 0)); };
    double low = capsule.radius;
    double high = capsule.height - capsule.radius;
    while (high - low > 1e-6) {
        const double third = (high - low) / 3;
        at(low + third) < at(high - third) ? high -= third : low += third;
    }
    return at(low) - capsule.radius;
}

std::optional<double> crossing(const Triangle& triangle, const dvec3& from, const dvec3& to) {
    const dvec3 normal = normal_of(triangle);
    const double t = glm::dot(dvec3(triangle[0]) - from, normal) / glm::dot(to - from, normal);
    return t >= 0 && t <= 1 && lies_over(triangle, normal, from + (to - from) * t) ? std::optional(t) : std::nullopt;
}

vec3 random_point(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

}  // namespace firsthand::test
