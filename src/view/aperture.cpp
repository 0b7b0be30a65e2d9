#include "view/aperture.h"

#include <algorithm>

#include "core/polygon.h"

namespace firsthand {
namespace {

using Outline = BasicPolygon<outline_steps + 8>;

// An eye that is in the plane sees the portal fill half the world, as it does from a hair's breadth in front.
constexpr double least_height = 1e-6;

dvec3 corner_of(const Opening& opening, const View& view, int step) {
    const dvec3 local(outline_point(opening.oval, step) * opening.half,
                      std::min(opening.height_of(view.eye) - least_height, 0.0));
    return opening.center() - view.eye + dmat3(opening.frame) * local;
}

// The near plane does not cut it, so it leaves no hole as the eye goes through.
Outline projected_outline(const Opening& opening, const View& view) {
    Outline outline;
    const int stride = opening.oval ? 1 : outline_steps / 4;
    for (int step = first_corner; step < first_corner + outline_steps; step += stride)
        outline.add(corner_of(opening, view, step));
    outline.clip(vec3(view.exit), -view.exit.w);
    for (dvec3& corner : std::span(outline.corners).first(outline.count)) corner = view.project(corner);
    for (const dvec3& side :
         {dvec3(1, 0, -view.low.x), dvec3(0, 1, -view.low.y), dvec3(-1, 0, view.high.x), dvec3(0, -1, view.high.y)})
        outline.clip(side, 0);
    return outline;
}

// To the whole pixels around these points.
View narrowed_to(View view, std::span<const vec3> outline) {
    Bounds extent;
    for (const vec3& corner : outline) extent.include(corner);
    const vec2 half_size = vec2(view.size) / 2.0f;
    view.low = glm::max(view.low, glm::floor((vec2(extent.low) + 1.0f) * half_size) / half_size - 1.0f);
    view.high = glm::min(view.high, glm::ceil((vec2(extent.high) + 1.0f) * half_size) / half_size - 1.0f);
    return view;
}

// It keeps the projection, so depths and distances run on through the portal unbroken.
View carried_through(View view, const Opening& opening) {
    const dmat3 turn(opening.link);
    view.exit = -vec4(turn * opening.normal(), std::max(opening.height_of(view.eye), 0.0));
    view.doorway = no_plane;
    view.eye = transform_point(opening.link, view.eye);
    view.to_clip = view.to_clip * mat4(mat3(glm::transpose(turn)));
    return view;
}

}  // namespace

dvec2 outline_point(bool oval, int step) {
    static const auto circle = [] {
        std::array<dvec2, outline_steps> points{};
        for (int i = 0; i < outline_steps; ++i) {
            const auto [sin, cos] = sin_cos(360.0 * i / outline_steps);
            points[i] = {cos, sin};
        }
        return points;
    }();
    const dvec2& point = circle[step % outline_steps];
    return oval ? point : point / std::max(std::abs(point.x), std::abs(point.y));
}

vec4 plane_of(const Opening& opening, const View& view) {
    return {opening.normal(), opening.height_of(view.eye)};
}

bool faces(const Opening& opening, const View& view) {
    const dvec3 normal = vec3(view.exit);
    const double highest = glm::dot(normal, opening.center() - view.eye) + view.exit.w +
                           glm::dot(glm::abs(dvec2(normal * dmat3(opening.frame))), opening.half);
    return opening.height_of(view.eye) > -least_height && highest > opened_depth;
}

Blind blind_of(const Opening& opening, const View& view) {
    Blind blind;
    for (int i = 0; i < 8; ++i) blind[i] = corner_of(opening, view, i * outline_steps / 8);
    return blind;
}

// A level of detail may put the wall a pixel astray, and snapping any coat. Far off, the depth buffer is coarser still.
double clearance_of(const Opening& opening, const View& view, Coat coat) {
    const double farthest = glm::distance(opening.center(), view.eye) + glm::length(opening.half);
    const double pixel = farthest / view.focal_pixels;
    const double rounding = farthest * farthest / view.near * 0x1p-22;
    const double thickness = (view.purpose == View::Purpose::eye ? pixel / 8 : pixel) + rounding;
    return opened_depth + pixel + rounding + thickness * static_cast<int>(coat);
}

std::optional<Aperture> aperture_of(const Opening& opening, const View& view) {
    Aperture aperture;
    aperture.clearance = view.purpose == View::Purpose::unsorted_eye
                             ? infinity
                             : static_cast<float>(clearance_of(opening, view, Coat::aperture));
    // Each corner moves straight toward the eye, which keeps its place on the screen.
    const double share = 1 - aperture.clearance / std::max(opening.height_of(view.eye), least_height);
    Outline outline = projected_outline(opening, view);
    for (dvec3& corner : std::span(outline.corners).first(outline.count)) {
        if (!(corner.z > 0)) return std::nullopt;
        const double depth = share > 0.01 ? 1 - 2 * view.near / (corner.z * share) : -1;
        corner = {dvec2(corner) / corner.z, depth};
        aperture.outline.emplace_back(corner);
    }
    aperture.area = static_cast<float>(std::abs(outline.normal().z) / 8);
    if (aperture.area * static_cast<float>(view.size.x * view.size.y) < 0.1f) return std::nullopt;
    aperture.before = narrowed_to(view, aperture.outline);
    aperture.beyond = carried_through(aperture.before, opening);
    aperture.before.entry = plane_of(opening, view);
    aperture.before.skins.y = aperture.beyond.skins.x = static_cast<float>(clearance_of(opening, view, Coat::face));
    return aperture;
}

}  // namespace firsthand
