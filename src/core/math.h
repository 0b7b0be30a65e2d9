#pragma once

#include <glm/common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>

// Metres, seconds and degrees. Right-handed, with Y up.
namespace firsthand {

using glm::dmat3;
using glm::dmat4;
using glm::dquat;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr vec3 up{0, 1, 0};

template <class Vector>
[[nodiscard]] auto length_squared(const Vector& v) {
    return glm::dot(v, v);
}

// The unit vector along v, or `fallback` where v has no direction or is not finite.
template <class Vector>
[[nodiscard]] Vector direction_or(const Vector& v, const Vector& fallback) {
    const auto length = glm::length(v);
    return length > 1e-18f && length < infinity ? v / length : fallback;
}

template <class Vector>
[[nodiscard]] Vector clamp_length(const Vector& v, typename Vector::value_type most) {
    const auto length = glm::length(v);
    return length > most ? v * (most / length) : v;
}

template <class T>
[[nodiscard]] T largest(const glm::vec<3, T>& v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

template <class T>
[[nodiscard]] int largest_axis(const glm::vec<3, T>& v) {
    if (v.x >= v.y && v.x >= v.z) return 0;
    return v.y >= v.z ? 1 : 2;
}

template <class T>
[[nodiscard]] bool is_finite(const glm::vec<3, T>& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

[[nodiscard]] inline dvec3 transform_point(const dmat4& m, const dvec3& p) {
    return dvec3(m[0]) * p.x + dvec3(m[1]) * p.y + dvec3(m[2]) * p.z + dvec3(m[3]);
}

// Maps the normals of a surface that `m` maps, mirrors included. The results are not of unit length.
[[nodiscard]] dmat3 normal_matrix(const dmat4& m);

// Of a matrix whose last row is 0 0 0 1.
[[nodiscard]] dmat4 inverse_affine(const dmat4& m);

// Whether `m` turns right-handed into left-handed, and so reverses the winding of triangles.
[[nodiscard]] bool mirrors(const dmat4& m);

struct SinCos {
    double sin;
    double cos;
};

// Exact at right angles, and the same on every CPU and C library, which std::sin is not.
[[nodiscard]] SinCos sin_cos(double degrees);

// In degrees, and likewise the same everywhere.
[[nodiscard]] double arc_tangent(double y, double x);

// The same angle in (-180, 180].
[[nodiscard]] double wrap_degrees(double degrees);

// T·Rx·Ry·Rz·S, with the rotation in degrees.
[[nodiscard]] dmat4 compose(const dvec3& position, const dvec3& rotation, const dvec3& scale);

// The reverse, for a matrix with no shear.
[[nodiscard]] dvec3 scale_of(const dmat4& m);
[[nodiscard]] dvec3 rotation_of(const dmat4& m);
[[nodiscard]] dmat4 without_scale(const dmat4& m);

// Where someone looks. Yaw 0 is along -Z and positive yaw turns left; positive pitch looks up.
struct Aim {
    double yaw = 0;
    double pitch = 0;

    bool operator==(const Aim&) const = default;
};

// `aim` turned by (yaw, pitch) degrees, with yaw wrapped and pitch held short of the poles.
[[nodiscard]] Aim turned(const Aim& aim, const dvec2& degrees);

[[nodiscard]] dquat orientation(const Aim& aim);
[[nodiscard]] Aim aim_along(const dvec3& direction);

}  // namespace firsthand
