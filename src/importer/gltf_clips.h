#pragma once

#include "importer/gltf_accessors.h"

namespace firsthand {

// `bones` has each node's bone. Channels that drive morph targets count only toward a clip's length.
[[nodiscard]] std::vector<BoneClip> read_gltf_clips(const tinygltf::Model& gltf,
                                                    const std::vector<std::uint32_t>& bones);

}  // namespace firsthand
