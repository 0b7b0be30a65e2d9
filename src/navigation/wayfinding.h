#pragma once

#include "navigation/nav_mesh.h"

namespace firsthand {

// The shortest way, through any upright portals that can be walked into. If it takes one, its points end just inside
// the first, and its length is still that of the whole way.
[[nodiscard]] Waypoints find_way(NavMesh& mesh, const Ground& ground, const WalkerSize& size, const dvec3& from,
                                 const dvec3& to);

}  // namespace firsthand
