#include "core/math.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace firsthand {

dmat3 normal_matrix(const dmat4& m) {
    const dvec3 x(m[0]);
    const dvec3 y(m[1]);
    const dvec3 z(m[2]);
    return dmat3(glm::cross(y, z), glm::cross(z, x), glm::cross(x, y)) * (mirrors(m) ? -1.0 : 1.0);
}

bool mirrors(const dmat4& m) {
    return glm::dot(glm::cross(dvec3(m[0]), dvec3(m[1])), dvec3(m[2])) < 0;
}

dmat4 inverse_affine(const dmat4& m) {
    const dvec3 x(m[0]);
    const dvec3 y(m[1]);
    const dvec3 z(m[2]);
    const dmat3 rows(glm::cross(y, z), glm::cross(z, x), glm::cross(x, y));
    const dmat3 turn = glm::transpose(rows) * (1 / glm::dot(rows[2], z));
    return {dvec4(turn[0], 0), dvec4(turn[1], 0), dvec4(turn[2], 0), dvec4(-(turn * dvec3(m[3])), 1)};
}

SinCos sin_cos(double degrees) {
    if (degrees == 0) return {0, 1};
    if (!(std::abs(degrees) < 1e12))
        return std::isfinite(degrees) ? sin_cos(std::fmod(degrees, 360)) : SinCos{NAN, NAN};
    const auto quadrant = static_cast<std::int64_t>(degrees * (1.0 / 90) + std::copysign(0.5, degrees));
    const double x = (degrees - static_cast<double>(quadrant) * 90) * (std::numbers::pi / 180);
    // Taylor series, innermost term first. Eight terms reach a double's precision within 45 degrees.
    double sin = 1;
    double cos = 1;
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) {
        sin = 1 - sin * (x * x * (1.0 / (n * (n + 1))));
        cos = 1 - cos * (x * x * (1.0 / (n * (n - 1))));
    }
    sin *= x;
    switch (quadrant & 3) {
        case 0: return {sin, cos};
        case 1: return {cos, -sin};
        case 2: return {-sin, -cos};
        default: return {-cos, sin};
    }
}

double arc_tangent(double y, double x) {
    if (y == 0) return x < 0 ? 180 : 0;
    if (y < 0) return -arc_tangent(-y, x);
    if (x < 0) return 180 - arc_tangent(y, -x);
    if (y >= x) return y == x ? 45 : 90 - arc_tangent(x, y);
    // Halving the angle twice leaves a series that twelve terms finish.
    double t = y / x;
    for (int halving = 0; halving < 2; ++halving) t /= 1 + std::sqrt(1 + t * t);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - t * t * sum;
    return t * sum * (4 * 180 / std::numbers::pi);
}

double wrap_degrees(double degrees) {
    const double wrapped = std::remainder(degrees, 360.0);
    return wrapped == -180 ? 180 : wrapped + 0.0;  // Adding zero turns -0 into 0.
}

dmat4 compose(const dvec3& position, const dvec3& rotation, const dvec3& scale) {
    const SinCos x = sin_cos(rotation.x);
    const SinCos y = sin_cos(rotation.y);
    const SinCos z = sin_cos(rotation.z);
    const dvec3 right(y.cos, x.sin * y.sin, -x.cos * y.sin);  // The columns of Rx·Ry.
    const dvec3 above(0, x.cos, x.sin);
    const dvec3 back(y.sin, -x.sin * y.cos, x.cos * y.cos);
    return {dvec4((right * z.cos + above * z.sin) * scale.x, 0), dvec4((above * z.cos - right * z.sin) * scale.y, 0),
            dvec4(back * scale.z, 0), dvec4(position, 1)};
}

dvec3 scale_of(const dmat4& m) {
    return {glm::length(m[0]) * (mirrors(m) ? -1 : 1), glm::length(m[1]), glm::length(m[2])};
}

dvec3 rotation_of(const dmat4& m) {
    const dvec3 right = direction_or(dvec3(m[0]) * (mirrors(m) ? -1.0 : 1.0), dvec3(1, 0, 0));
    const dvec3 above = direction_or(dvec3(m[1]), dvec3(0, 1, 0));
    const dvec3 back = direction_or(dvec3(m[2]), dvec3(0, 0, 1));
    // Of the two answers, the one with the smaller turn about x, so that a thing that is upright has only a yaw.
    const double sign = back.z < 0 ? -1 : 1;
    const double level = std::sqrt(back.y * back.y + back.z * back.z);
    const double x = level > 1e-9 ? arc_tangent(-back.y * sign, back.z * sign) : 0;
    const auto [sin, cos] = sin_cos(x);
    return {x, arc_tangent(back.x, level * sign),
            arc_tangent(right.y * cos + right.z * sin, above.y * cos + above.z * sin)};
}

dmat4 without_scale(const dmat4& m) {
    return compose(m[3], rotation_of(m), dvec3(1));
}

Aim turned(const Aim& aim, const dvec2& degrees) {
    constexpr double steepest = 89;
    return {wrap_degrees(aim.yaw + degrees.x), std::clamp(aim.pitch + degrees.y, -steepest, steepest)};
}

dquat orientation(const Aim& aim) {
    const SinCos yaw = sin_cos(aim.yaw / 2);
    const SinCos pitch = sin_cos(aim.pitch / 2);
    return dquat(yaw.cos, 0, yaw.sin, 0) * dquat(pitch.cos, pitch.sin, 0, 0);
}

Aim aim_along(const dvec3& direction) {
    const double level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
    return {arc_tangent(-direction.x, -direction.z), arc_tangent(direction.y, level)};
}

}  // namespace firsthand
