#pragma once

#include "importer/raw_model.h"

namespace firsthand {

// Any shear is lost.
[[nodiscard]] Stance stance_of(const dmat4& transform);

// The weights may add up to anything. If that is not above 0, it has none.
[[nodiscard]] Influence influence_of(const glm::uvec4& joints, const dvec4& weights);

// Checks and tidies the clips, leaves a bone only to the placements that move, and gives the rig its joints and bounds.
// Returns the rig's mesh. A model with no clips is left with no rig.
[[nodiscard]] RawMesh finish_rig(RawModel& model);

}  // namespace firsthand
