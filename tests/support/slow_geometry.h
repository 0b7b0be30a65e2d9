#pragma once

#include <optional>

#include "core/random.h"
#include "physics/capsule.h"

// Slow, obvious geometry in doubles, to hold the fast code against.
namespace firsthand::test {

[[nodiscard]] double distance_to(const Triangle& triangle, const dvec3& point);

// From the capsule's surface; negative if they overlap.
[[nodiscard]] double clearance(const Triangle& triangle, const Capsule& capsule);

// The fraction of the way at which the segment meets the triangle.
[[nodiscard]] std::optional<double> crossing(const Triangle& triangle, const dvec3& from, const dvec3& to);

[[nodiscard]] vec3 random_point(Random& random, double reach);

}  // namespace firsthand::test
