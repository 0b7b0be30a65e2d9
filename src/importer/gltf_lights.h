#pragma once

#include <tiny_gltf.h>

#include <optional>

#include "assets/model.h"

namespace firsthand {

// The node's KHR_lights_punctual light, if it has one.
[[nodiscard]] std::optional<ModelLight> read_gltf_light(const tinygltf::Model& gltf, const tinygltf::Node& node,
                                                        const dmat4& transform);

}  // namespace firsthand
