#pragma once

#include <array>
#include <span>

#include "core/math.h"

namespace firsthand {

// A flat convex polygon, to be clipped. In doubles, since a ground kilometres wide may be cut to centimetres.
template <std::size_t Capacity>
struct BasicPolygon {
    std::array<dvec3, Capacity> corners;
    std::size_t count = 0;

    void add(const dvec3& corner) { corners[count++] = corner; }
    [[nodiscard]] std::span<const dvec3> all() const { return std::span(corners).first(count); }
    [[nodiscard]] const dvec3& after(std::size_t i) const { return corners[i + 1 < count ? i + 1 : 0]; }

    // Keeps the part where dot(plane, corner) is at least `offset`.
    void clip(const dvec3& plane, double offset) {
        bool is_cut = false;
        for (const dvec3& corner : all()) is_cut = is_cut || glm::dot(plane, corner) < offset;
        if (!is_cut) return;
        const BasicPolygon whole = *this;
        count = 0;
        for (std::size_t i = 0; i < whole.count && count + 2 <= corners.size(); ++i) {
            const double here = glm::dot(plane, whole.corners[i]) - offset;
            const double next = glm::dot(plane, whole.after(i)) - offset;
            if (here >= 0) add(whole.corners[i]);
            if (here * next < 0) add(glm::mix(whole.corners[i], whole.after(i), here / (here - next)));
        }
    }

    // Its length is twice the area.
    [[nodiscard]] dvec3 normal() const {
        dvec3 sum(0);
        for (std::size_t i = 1; i + 1 < count; ++i)
            sum += glm::cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
        return sum;
    }
};

using Polygon = BasicPolygon<16>;

}  // namespace firsthand
