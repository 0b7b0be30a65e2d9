#pragma once

#include "core/math.h"

namespace firsthand {

// An axis-aligned box. It starts empty.
template <class T>
struct BasicBounds {
    using Point = glm::vec<3, T>;

    Point low{std::numeric_limits<T>::infinity()};
    Point high{-std::numeric_limits<T>::infinity()};

    void include(const Point& point) { include({point, point}); }
    void include(const BasicBounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    bool operator==(const BasicBounds&) const = default;
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Point center() const { return (low + high) * T(0.5); }
    [[nodiscard]] Point size() const { return high - low; }
    [[nodiscard]] BasicBounds grown(T margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] BasicBounds moved(const Point& by) const { return {low + by, high + by}; }

    [[nodiscard]] bool overlaps(const BasicBounds& other) const {
        return largest(glm::max(low - other.high, other.low - high)) <= 0;
    }
    [[nodiscard]] bool contains(const BasicBounds& other) const {
        return largest(glm::max(low - other.low, other.high - high)) <= 0;
    }
    // Half its width along a unit vector.
    [[nodiscard]] T reach_along(const Point& direction) const { return glm::dot(size(), glm::abs(direction)) / 2; }
    [[nodiscard]] T distance_squared(const Point& point) const {
        return length_squared(glm::clamp(point, low, high) - point);
    }
};

using Bounds = BasicBounds<float>;
using WorldBounds = BasicBounds<double>;

[[nodiscard]] inline WorldBounds widened(const Bounds& bounds) {
    return {bounds.low, bounds.high};
}

// The float box that is sure to hold `bounds`, whichever way its corners round.
[[nodiscard]] inline Bounds narrowed(const WorldBounds& bounds) {
    const dvec3 slack = glm::max(glm::abs(bounds.low), glm::abs(bounds.high)) * 2e-7;
    return {bounds.low - slack, bounds.high + slack};
}

// The box around `bounds` after it has gone through `m`.
template <class T>
[[nodiscard]] BasicBounds<T> transformed(const BasicBounds<T>& bounds, const glm::mat<4, 4, T>& m) {
    using Point = glm::vec<3, T>;
    const Point middle = bounds.center();
    const Point half = bounds.size() * T(0.5);
    const Point center = Point(m[0]) * middle.x + Point(m[1]) * middle.y + Point(m[2]) * middle.z + Point(m[3]);
    const Point reach =
        glm::abs(Point(m[0])) * half.x + glm::abs(Point(m[1])) * half.y + glm::abs(Point(m[2])) * half.z;
    return {center - reach, center + reach};
}

}  // namespace firsthand
