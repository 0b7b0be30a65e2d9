#include "physics/hull.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <map>

namespace firsthand {
namespace {

using Corners = std::array<dvec3, 3>;
using Visit = FunctionRef<void(const HullContact&)>;

constexpr double graze = 0.004;  // m. An overlap this shallow does not stand in the way.

dvec3 nearest_on_segment(const dvec3& from, const dvec3& to, const dvec3& point) {
    const dvec3 along = to - from;
    return from + along * std::clamp(glm::dot(point - from, along) / std::max(length_squared(along), 1e-30), 0.0, 1.0);
}

void touch_sphere(double radius, const Corners& triangle, const dvec3& normal, const dvec3& move, Visit visit) {
    dvec3 nearest = normal * glm::dot(normal, triangle[0]);
    const dvec3 winding = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool on_face = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const dvec3& next = triangle[(i + 1) % 3];
        if (glm::dot(glm::cross(next - triangle[i], -triangle[i]), winding) >= 0) continue;
        const dvec3 on_edge = nearest_on_segment(triangle[i], next, dvec3(0));
        if (std::exchange(on_face, false) || length_squared(on_edge) < length_squared(nearest)) nearest = on_edge;
    }
    // An edge that it will only roll over is a seam.
    const bool is_ahead = glm::length(nearest) > radius;
    if (!on_face && is_ahead && glm::distance(nearest_on_segment(dvec3(0), move, nearest), nearest) > radius - graze)
        return;
    const dvec3 away = direction_or(-nearest, normal);
    visit({-away * radius, away, glm::length(nearest) - radius});
}

// A direction along which the two may be apart.
struct Axis {
    dvec3 normal{0};  // Away from the triangle.
    double gap = -infinity;
    const Hull::Face* face = nullptr;
    const Hull::Edge* edge = nullptr;
    std::size_t side = 0;  // The triangle's, with an edge.
};

double farthest_along(const Corners& triangle, const dvec3& direction) {
    return std::max(
        {glm::dot(triangle[0], direction), glm::dot(triangle[1], direction), glm::dot(triangle[2], direction)});
}

// Of the axes along which they are still apart, the one that will be least crossed; or else the shallowest overlap.
class AxisChoice {
public:
    AxisChoice(const Axis& first, const dvec3& move) : best_(first), move_(move), widest_(first.gap) {}

    void offer(const Axis& axis, double bias) {
        widest_ = std::max(widest_, axis.gap);
        const bool is_apart = axis.gap > -graze;
        const bool is_better = is_apart != (best_.gap > -graze) ? is_apart
                               : is_apart                       ? later(axis) > later(best_) + bias
                                                                : axis.gap > best_.gap + bias;
        if (is_better) best_ = axis;
    }

    [[nodiscard]] double later(const Axis& axis) const { return axis.gap + glm::dot(axis.normal, move_); }
    [[nodiscard]] const Axis& best() const { return best_; }
    [[nodiscard]] double widest() const { return widest_; }

private:
    Axis best_;
    dvec3 move_;
    double widest_;
};

void offer_edges(const Hull& hull, const Corners& triangle, AxisChoice& choice) {
    for (std::size_t side = 0; side < 3; ++side) {
        const dvec3 along = triangle[(side + 1) % 3] - triangle[side];
        for (const Hull::Edge& edge : hull.edges) {
            // Only an edge on the hull's outline, as seen along the side, can be the first to meet it.
            if (glm::dot(edge.normals[0], along) * glm::dot(edge.normals[1], along) >= -1e-12) continue;
            dvec3 normal = direction_or(glm::cross(edge.to - edge.from, along), dvec3(0));
            if (normal == dvec3(0)) continue;
            if (glm::dot(normal, edge.normals[0] + edge.normals[1]) > 0) normal = -normal;
            choice.offer({normal, glm::dot(normal, edge.from) - farthest_along(triangle, normal), nullptr, &edge, side},
                         0.002);
        }
    }
}

// The part of `polygon` that lies over `frame`, as seen along the frame's normal.
Polygon clipped(Polygon polygon, const Polygon& frame) {
    const dvec3 normal = frame.normal();
    for (std::size_t i = 0; i < frame.count; ++i) {
        const dvec3 inward = glm::cross(normal, frame.after(i) - frame.corners[i]);
        polygon.clip(inward, glm::dot(inward, frame.corners[i]));
    }
    return polygon;
}

void touch_along(const Axis& axis, const Hull& hull, const Corners& triangle, Visit visit) {
    const Polygon whole{{triangle[0], triangle[1], triangle[2]}, 3};
    if (axis.edge != nullptr) {
        const dvec3& start = triangle[axis.side];
        const dvec3& end = triangle[(axis.side + 1) % 3];
        const dvec3 across = glm::cross(end - start, axis.normal);
        const dvec3 along = axis.edge->to - axis.edge->from;
        const dvec3 point =
            axis.edge->from +
            along * std::clamp(glm::dot(start - axis.edge->from, across) / glm::dot(along, across), 0.0, 1.0);
        visit({point, axis.normal, axis.gap});
    } else if (axis.face != nullptr) {
        const Polygon over = clipped(whole, axis.face->polygon);
        for (const dvec3& point : over.all()) {
            const double gap = glm::dot(axis.face->normal, point) - axis.face->offset;
            visit({point + axis.normal * gap, axis.normal, gap});
        }
    } else {
        const auto facing = [&](const Hull::Face& face) { return glm::dot(face.normal, axis.normal); };
        const Polygon over = clipped(std::ranges::min_element(hull.faces, {}, facing)->polygon, whole);
        for (const dvec3& point : over.all()) visit({point, axis.normal, glm::dot(axis.normal, point - triangle[0])});
        // On a round hull, the lowest corner may be on none of that face.
        const dvec3 lowest =
            std::ranges::min(hull.corners, {}, [&](const dvec3& corner) { return glm::dot(corner, axis.normal); });
        if (clipped({{lowest}, 1}, whole).count > 0) visit({lowest, axis.normal, axis.gap});
    }
}

// The side of a floor's tile only grazes the face that slides over it, and must never be a wall.
bool slides_over(const Hull& hull, const Hull::Face& face, const Corners& triangle, const dvec3& move) {
    Polygon near{{triangle[0], triangle[1], triangle[2]}, 3};  // A long side would magnify the least tilt.
    for (const dvec3& axis : {dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)}) {
        for (const double sign : {-1, 1}) near.clip(axis * sign, -hull.radius - glm::length(move));
    }
    double gap = infinity;
    for (const dvec3& point : near.all()) gap = std::min(gap, glm::dot(face.normal, point) - face.offset);
    return std::abs(gap) < graze && gap - glm::dot(face.normal, move) > -graze;
}

}  // namespace

Hull hull_around(std::span<const dvec3> points) {
    btConvexHullComputer computer;
    computer.compute(&points[0].x, sizeof(dvec3), static_cast<int>(points.size()), 0, 0);
    Hull hull;
    for (int i = 0; i < computer.vertices.size(); ++i) {
        hull.corners.push_back(points[computer.original_vertex_index[i]]);  // Its own are rounded to a grid.
        hull.radius = std::max(hull.radius, glm::length(hull.corners.back()));
    }
    std::map<std::pair<int, int>, dvec3> normal_left_of;
    for (int i = 0; i < computer.faces.size(); ++i) {
        std::vector<const btConvexHullComputer::Edge*> ring{&computer.edges[computer.faces[i]]};
        while (ring.back()->getNextEdgeOfFace() != ring[0]) ring.push_back(ring.back()->getNextEdgeOfFace());
        constexpr std::size_t most_corners = 10;  // Leaves room to be clipped.
        Hull::Face face{};
        const std::size_t kept = std::min(ring.size(), most_corners);
        for (std::size_t k = 0; k < kept; ++k)
            face.polygon.add(hull.corners[ring[k * ring.size() / kept]->getSourceVertex()]);
        face.normal = direction_or(face.polygon.normal(), dvec3(0));
        face.offset = glm::dot(face.normal, face.polygon.corners[0]);
        if (face.normal == dvec3(0)) continue;
        hull.faces.push_back(face);
        for (const auto* edge : ring) normal_left_of[{edge->getSourceVertex(), edge->getTargetVertex()}] = face.normal;
    }
    for (const auto& [ends, normal] : normal_left_of) {
        const auto other = normal_left_of.find({ends.second, ends.first});
        if (ends.first < ends.second && other != normal_left_of.end())
            hull.edges.push_back({hull.corners[ends.first], hull.corners[ends.second], {normal, other->second}});
    }
    return hull;
}

void touch(const Hull& hull, const Corners& triangle, const dvec3& move, const dvec3& down, double reach, Visit visit) {
    dvec3 normal = direction_or(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), dvec3(0));
    if (glm::dot(normal, triangle[0]) > 0) normal = -normal;
    if (normal == dvec3(0) || -glm::dot(normal, triangle[0]) > hull.radius + reach) return;
    const auto visit_near = [&](const HullContact& contact) {
        if (contact.gap < reach) visit(contact);
    };
    if (hull.faces.empty()) return touch_sphere(hull.radius, triangle, normal, move, visit_near);

    double lowest = infinity;
    for (const dvec3& corner : hull.corners) lowest = std::min(lowest, glm::dot(corner - triangle[0], normal));
    if (lowest > reach) return;
    AxisChoice choice({normal, lowest}, move);
    for (const Hull::Face& face : hull.faces) {
        const Axis axis{-face.normal, -face.offset - farthest_along(triangle, -face.normal), &face};
        const bool is_underside = glm::dot(face.normal, down) > 0.5 && std::abs(glm::dot(face.normal, normal)) < 0.7;
        if (is_underside && slides_over(hull, face, triangle, move))
            return touch_along(axis, hull, triangle, visit_near);
        choice.offer(axis, 0.001);
    }
    if (choice.widest() < reach) offer_edges(hull, triangle, choice);
    if (choice.widest() < reach) touch_along(choice.best(), hull, triangle, visit_near);
}

}  // namespace firsthand
