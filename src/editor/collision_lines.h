#pragma once

#include "gameplay/simulation.h"

namespace firsthand {

// What queries meet within `reach` of `eye`: green for what stands still and orange for what has moved. Triggers are
// yellow, and the player's capsule is blue.
void add_collision_lines(const Simulation& simulation, const dvec3& eye, float reach, std::vector<DebugLine>& lines);

// A metre each, in red, green and blue.
void add_axes(const dmat4& transform, std::vector<DebugLine>& lines);

}  // namespace firsthand
