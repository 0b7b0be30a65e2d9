#pragma once

#include <vector>

#include "core/function_ref.h"
#include "core/polygon.h"

// Where a rigid body meets the space's triangles. Bullet's own test finds one point a step, lets a sliding box sink and
// catches it on the seams of a flat floor, so these contacts are found here and handed to its solver.
namespace firsthand {

// A convex shape around the origin. With no faces, it is a sphere.
struct Hull {
    struct Face {
        dvec3 normal;
        double offset;
        Polygon polygon;
    };
    struct Edge {
        dvec3 from;
        dvec3 to;
        std::array<dvec3, 2> normals;  // Of the faces that meet there.
    };

    std::vector<dvec3> corners;
    std::vector<Face> faces;
    std::vector<Edge> edges;
    double radius = 0;  // Of the sphere that holds it.
};

[[nodiscard]] Hull hull_around(std::span<const dvec3> points);

struct HullContact {
    dvec3 point;   // On the hull.
    dvec3 normal;  // Away from the triangle.
    double gap;    // Below 0 where they overlap.
};

// All in the hull's frame. `move` is how far it is about to go, and a contact counts if its gap is under `reach`.
void touch(const Hull& hull, const std::array<dvec3, 3>& triangle, const dvec3& move, const dvec3& down, double reach,
           FunctionRef<void(const HullContact&)> visit);

}  // namespace firsthand
