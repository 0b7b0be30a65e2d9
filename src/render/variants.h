#pragma once

#include "render/program.h"
#include "view/planner.h"

// Which #defines each shader gets.
namespace firsthand {

// The features of a material that a pipeline can show.
[[nodiscard]] Features features_in(const Pipeline& pipeline, Features features, const Preset& preset);

// `features` are those from features_in, and `games` is the path of the game's shader if they call for one.
[[nodiscard]] Programs::Recipe surface_recipe(const Pipeline& pipeline, const Features& features,
                                              const std::string& games, const Preset& preset, const Ps1& ps1);

[[nodiscard]] Defines sky_defines(const Pipeline& pipeline, const Sky& sky, bool stars, const Ps1& ps1);
[[nodiscard]] Defines ps1_color_defines(const Ps1& ps1);

}  // namespace firsthand
