#include "physics/opening_cut.h"

#include <algorithm>

#include "core/polygon.h"

namespace firsthand {
namespace {

// m. A floor that is flush with an opening's foot is kept at both ends, however it rounds.
constexpr double flush = 0.001;

// Takes a triangle into an opening's frame, and what is left of it back out.
class Cutter {
public:
    Cutter(const Opening& opening, const dvec3& origin, TriangleVisit visit)
        : opening_(opening), axes_(opening.frame), center_(opening.center() - origin), visit_(visit) {}

    [[nodiscard]] Polygon take(const Triangle& triangle) const {
        Polygon polygon;
        for (const vec3& corner : triangle) polygon.add((dvec3(corner) - center_) * axes_);
        return polygon;
    }

    // Keeps what is within one side of the outline, or with a sign of -1 what is outside it.
    void clip(Polygon& polygon, int side, double margin, double sign) const {
        polygon.clip(dvec3(opening_.side(side) / (opening_.half + margin), 0) * -sign, -sign);
    }

    [[nodiscard]] Polygon within_outline(Polygon polygon, double margin) const {
        for (int side = 0; side < opening_.side_count(); ++side) clip(polygon, side, margin, 1);
        return polygon;
    }

    void give(const Polygon& polygon) const {
        const auto corner = [&](std::size_t i) { return vec3(axes_ * polygon.corners[i] + center_); };
        for (std::size_t i = 2; i < polygon.count; ++i) visit_({corner(0), corner(i - 1), corner(i)});
    }

    void give_front(Polygon polygon) const {
        polygon.clip({0, 0, 1}, 0);
        give(polygon);
    }

private:
    const Opening& opening_;
    dmat3 axes_;
    dvec3 center_;
    TriangleVisit visit_;
};

// A floor does. The wall that a portal lies on does not, and nor do the sides of its bricks.
bool stands_out(const Polygon& polygon) {
    return std::ranges::any_of(polygon.all(), [](const dvec3& corner) { return corner.z > portal_skin; });
}

}  // namespace

void keep_around(const Opening& opening, const dvec3& origin, const Triangle& triangle, TriangleVisit visit) {
    const Cutter cutter(opening, origin, visit);
    Polygon rest = cutter.take(triangle);
    const Polygon within = cutter.within_outline(rest, -flush);
    if (std::ranges::all_of(within.all(), [](const dvec3& corner) { return corner.z > portal_skin; }))
        return visit(triangle);
    for (int side = 0; side < opening.side_count(); ++side) {
        Polygon outside = rest;
        cutter.clip(outside, side, -flush, -1);
        cutter.give(outside);
        cutter.clip(rest, side, -flush, 1);
    }
    if (stands_out(within)) cutter.give_front(within);
}

void keep_front(const Opening& opening, const dvec3& origin, const Triangle& triangle, TriangleVisit visit) {
    const Cutter cutter(opening, origin, visit);
    cutter.give_front(cutter.take(triangle));
}

void keep_beyond(const Opening& exit, const dvec3& origin, const Triangle& triangle, TriangleVisit visit) {
    const Cutter cutter(exit, origin, visit);
    const Polygon within = cutter.within_outline(cutter.take(triangle), flush);
    if (stands_out(within)) cutter.give_front(within);
}

}  // namespace firsthand
