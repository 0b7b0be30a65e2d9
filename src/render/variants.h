#pragma once

#include "render/program.h"
#include "view/planner.h"

// Which #defines each shader gets.
namespace firsthand {

// The features of a material that a pipeline can show.
[[nodiscard]] Features features_in(const Pipeline& pipeline, Features features, const Preset& preset);

[[nodiscard]] Defines surface_defines(const Pipeline& pipeline, const Features& features, const Planner& planner);
[[nodiscard]] Defines sky_defines(const Pipeline& pipeline, const Sky& sky, bool stars, const Ps1& ps1);
[[nodiscard]] Defines ps1_color_defines(const Ps1& ps1);

}  // namespace firsthand
