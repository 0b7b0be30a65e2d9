#pragma once

#include <optional>
#include <span>

#include "physics/triangle.h"

namespace firsthand {

// An upright capsule.
struct Capsule {
    vec3 feet;  // Its lowest point.
    float radius;
    float height;  // Of the whole, caps included.

    [[nodiscard]] Bounds bounds() const {
        return {feet - vec3(radius, 0, radius), feet + vec3(radius, height, radius)};
    }
};

// How far a capsule may sink into a surface unnoticed, in metres. This is what lets it glide over the seam between
// flush surfaces. Too low and rounding snags it; too high and it visibly dips.
inline constexpr float contact_slop = 0.0004f;

struct Contact {
    vec3 point;    // On the triangle.
    vec3 normal;   // From the point to the capsule's axis.
    bool on_face;  // False on an edge or a corner.
};

struct SweepHit {
    Contact contact;
    float fraction;  // How much of the move can be made before the capsule touches.
};

struct Overlap {
    Contact contact;
    float depth;
};

// The first triangle that stops the capsule. One that it already overlaps stops it only from going deeper.
[[nodiscard]] std::optional<SweepHit> sweep_capsule(std::span<const TrianglePacket> packets, const Capsule& capsule,
                                                    const vec3& move);

// The deepest overlap, if it is deeper than contact_slop.
[[nodiscard]] std::optional<Overlap> deepest_overlap(std::span<const TrianglePacket> packets, const Capsule& capsule);

}  // namespace firsthand
