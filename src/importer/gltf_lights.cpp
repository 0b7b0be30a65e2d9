#include "importer/gltf_lights.h"

#include <algorithm>
#include <numbers>

#include "importer/gltf_accessors.h"

namespace firsthand {
namespace {

// glTF gives candelas and lux and leaves the exposure open. Most viewers show π of them as white. Blender shows π
// watts as white and exports 683 lumens for each; a file with lights as strong as real ones is taken to do the same.
double white_level(const tinygltf::Model& gltf) {
    const auto is_strong = [](const tinygltf::Light& light) {
        return light.intensity >= (light.type == "directional" ? 100 : 2000);
    };
    const bool from_blender = gltf.asset.generator.find("Blender") != std::string::npos;
    const bool in_lumens = std::ranges::any_of(gltf.lights, [&](const tinygltf::Light& light) {
        return is_strong(light) || (from_blender && light.intensity >= 100);
    });
    return std::numbers::pi * (in_lumens ? 683 : 1);
}

}  // namespace

std::optional<ModelLight> read_gltf_light(const tinygltf::Model& gltf, const tinygltf::Node& node,
                                          const dmat4& transform) {
    const auto extension = node.extensions.find("KHR_lights_punctual");
    if (extension == node.extensions.end() || !extension->second.Has("light")) return std::nullopt;
    const tinygltf::Light& source = gltf_item(gltf.lights, extension->second.Get("light").GetNumberAsInt(), "light");

    constexpr float faintest = 0.004f;  // Where a light has no range, it ends when it has fallen to this.
    const dvec3 tint = source.color.size() == 3 ? dvec3(source.color[0], source.color[1], source.color[2]) : dvec3(1);
    ModelLight light{.position = transform[3],
                     .direction = direction_or(vec3(-transform[2]), -up),
                     .color = glm::clamp(tint * source.intensity / white_level(gltf), 0.0, 1e6),
                     .is_sun = source.type == "directional"};
    light.range =
        source.range > 0 ? static_cast<float>(std::min(source.range, 1e5)) : std::sqrt(largest(light.color) / faintest);
    if (source.type == "spot") {
        light.inner_cone = static_cast<float>(2 * glm::degrees(source.spot.innerConeAngle));
        light.cone = static_cast<float>(2 * glm::degrees(source.spot.outerConeAngle));
    }
    return is_finite(light.position) && light.range > 0 ? std::optional(light) : std::nullopt;
}

}  // namespace firsthand
