#pragma once

#include <array>
#include <string_view>

#include "world/content.h"

namespace firsthand {

// What a shader has to do for a material. Each is a #define of the same name, in capitals, in the surface shaders.
enum class Feature : std::uint8_t {
    color_map,  // The maps come first, in the order of their slots.
    overlay_map,
    opacity_map,
    emission_map,
    opacity_in_alpha,
    vertex_colors,
    tiled,
    masked,
    blended,
    lit,
    glossy,
};
inline constexpr std::array<std::string_view, 11> feature_names{
    "COLOR_MAP", "OVERLAY_MAP", "OPACITY_MAP", "EMISSION_MAP", "OPACITY_IN_ALPHA", "VERTEX_COLORS", "TILED",
    "MASKED",    "BLENDED",     "LIT",         "GLOSSY"};

// A shader variant.
struct Features {
    std::uint32_t bits = 0;

    [[nodiscard]] bool has(Feature feature) const { return ((bits >> static_cast<unsigned>(feature)) & 1) != 0; }
    void add(Feature feature, bool wanted) { bits |= (wanted ? 1U : 0U) << static_cast<unsigned>(feature); }

    auto operator<=>(const Features&) const = default;
};

// A material as it is drawn: a model's, under a scene's overrides, with nothing left automatic.
struct Shading {
    Material material;
    float tile = 0;
    Features features;

    // Whether nothing behind it can show through.
    [[nodiscard]] bool opaque() const { return !features.has(Feature::masked) && !features.has(Feature::blended); }
};

// The surface's Color is left out: it goes with each instance, so that copies in many colours are still one draw.
[[nodiscard]] Shading shading_for(Material material, const Surface& surface, bool vertex_colors,
                                  const Content& content);

}  // namespace firsthand
