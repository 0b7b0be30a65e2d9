#include "core/math.h"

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

SinCos sin_cos(double degrees) {
    int quadrant = 0;
    const double x = std::remquo(degrees, 90.0, &quadrant) * (std::numbers::pi / 180);
    // Taylor series, innermost term first. Eight terms reach a double's precision within 45 degrees.
    double sin = 1;
    double cos = 1;
    for (int n = 16; n > 0; n -= 2) {
        sin = 1 - sin * (x * x / (n * (n + 1)));
        cos = 1 - cos * (x * x / (n * (n - 1)));
    }
    sin *= x;
    switch (quadrant & 3) {
        case 0: return {sin, cos};
        case 1: return {cos, -sin};
        case 2: return {-sin, -cos};
        default: return {-cos, sin};
    }
}

double wrap_degrees(double degrees) {
    const double wrapped = std::remainder(degrees, 360.0);
    return wrapped == -180 ? 180 : wrapped + 0.0;  // Adding zero turns -0 into 0.
}

dmat4 compose(const dvec3& position, const dvec3& rotation, const dvec3& scale) {
    const SinCos x = sin_cos(rotation.x);
    const SinCos y = sin_cos(rotation.y);
    const SinCos z = sin_cos(rotation.z);
    const dmat3 turn = dmat3(1, 0, 0, 0, x.cos, x.sin, 0, -x.sin, x.cos) *
                       dmat3(y.cos, 0, -y.sin, 0, 1, 0, y.sin, 0, y.cos) *
                       dmat3(z.cos, z.sin, 0, -z.sin, z.cos, 0, 0, 0, 1);
    return {dvec4(turn[0] * scale.x, 0), dvec4(turn[1] * scale.y, 0), dvec4(turn[2] * scale.z, 0), dvec4(position, 1)};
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

}  // namespace firsthand
