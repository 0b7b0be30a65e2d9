#pragma once

#include <optional>
#include <span>

#include "core/bounds.h"
#include "core/function_ref.h"
#include "core/ids.h"

namespace firsthand {

// m. A surface that is this near a portal's plane, on either side, is what the portal lies on, and is opened.
inline constexpr double portal_skin = 0.02;

// One end of a linked pair of portals. It is entered from its front, and does not exist from behind.
struct Opening {
    EntityId entity;
    dmat4 frame{1};  // With no scale. Its centre is the origin, and it faces +Z.
    dvec2 half{1};   // m across and up.
    bool oval = false;
    dvec4 clear{1};          // The share of the way to its right, top, left and foot that is buried at neither end.
    std::uint32_t exit = 0;  // The other end, in the same list.
    dmat4 link{1};           // From what is behind this end to what is in front of the other.

    bool operator==(const Opening&) const = default;

    [[nodiscard]] dvec3 center() const { return frame[3]; }
    [[nodiscard]] dvec3 normal() const { return frame[2]; }
    [[nodiscard]] double height_of(const dvec3& point) const { return glm::dot(point - center(), normal()); }
    [[nodiscard]] dvec3 to_local(const dvec3& point) const { return (point - center()) * dmat3(frame); }
    [[nodiscard]] WorldBounds bounds() const;

    // Its outline, as the points p of its plane for which dot(side, p / half) is at most 1 for every side. An oval has
    // twelve, which touch it from outside.
    [[nodiscard]] int side_count() const { return oval ? 12 : 4; }
    [[nodiscard]] dvec2 side(int index) const;

    // How far out a point is, as seen along the normal: 0 at the centre and 1 on the outline.
    [[nodiscard]] double extent_of(const dvec3& point) const;

    // The share of a move at which it passes in from the front, if it does.
    [[nodiscard]] std::optional<double> entered_by(const dvec3& from, const dvec3& move) const;

    // Where a point of its plane comes out: a hair in front of the other end, whichever way it rounds.
    [[nodiscard]] dvec3 out_from(const dvec3& point) const { return transform_point(link, point - normal() * 1e-6); }

    // Whether something with these bounds, whose centre is at `middle`, may be part of the way through.
    [[nodiscard]] bool holds(const WorldBounds& box, const dvec3& middle) const;
};

// Into the entry's frame, half round its up axis, and out of the exit's.
[[nodiscard]] dmat4 link_between(const dmat4& entry, const dmat4& exit);

// The portals that something has gone through.
struct Passage {
    int hops = 0;
    dmat4 transform{1};  // All their links together.

    [[nodiscard]] dvec3 point(const dvec3& p) const { return transform_point(transform, p); }
    [[nodiscard]] dvec3 vector(const dvec3& v) const { return dmat3(transform) * v; }
    [[nodiscard]] dvec3 vector_back(const dvec3& v) const { return v * dmat3(transform); }

    void add(const Opening& entry) { transform = hops++ == 0 ? entry.link : entry.link * transform; }
};

struct Ingress {
    const Opening* opening;
    double share;  // Of the move.
};

// The first opening that a move passes into.
[[nodiscard]] std::optional<Ingress> first_entry(std::span<const Opening> openings, const dvec3& from,
                                                 const dvec3& move);

// No line goes through more portals than this.
inline constexpr int most_hops = 32;

// Where a straight move leads, whatever solids are in its way.
[[nodiscard]] Passage follow(std::span<const Opening> openings, const dvec3& from, const dvec3& move);

// The same, with a visit to each straight part of it: its start, its move and the portals before it.
Passage follow(std::span<const Opening> openings, dvec3 from, dvec3 move,
               FunctionRef<void(const dvec3&, const dvec3&, const Passage&)> visit);

}  // namespace firsthand
