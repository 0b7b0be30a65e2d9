#pragma once

#include "core/function_ref.h"
#include "physics/opening.h"
#include "physics/triangle.h"

// What an opening does to triangles. They are relative to an origin, as the space gathers them.
namespace firsthand {

using TriangleVisit = FunctionRef<void(const Triangle&)>;

// All but what lies straight behind the opening, or in the surface that it opens.
void keep_around(const Opening& opening, const dvec3& origin, const Triangle& triangle, TriangleVisit visit);

// What is in front of its plane.
void keep_front(const Opening& opening, const dvec3& origin, const Triangle& triangle, TriangleVisit visit);

// What is straight in front of an exit, but for the surface that it lies on.
void keep_beyond(const Opening& exit, const dvec3& origin, const Triangle& triangle, TriangleVisit visit);

}  // namespace firsthand
