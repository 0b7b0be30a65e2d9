#pragma once

#include <array>
#include <optional>

#include "world/content.h"

namespace firsthand {

// What a shader has to do for a material, apart from which maps it has.
enum class Feature : std::uint8_t {
    opacity_in_alpha,
    packed_maps,  // The metalness is in the roughness map's image.
    packed_occlusion,
    vertex_colors,
    tiled,
    masked,
    blended,
    lit,
    glossy,
    reflective,
    emissive,
    game_shader,
    skinned,
};

// A material's part of a shader variant.
struct Features {
    std::uint16_t flags = 0;
    std::uint16_t maps = 0;       // A bit for each slot.
    std::uint16_t second_uv = 0;  // The slots that use the second of the shading's coordinates.

    template <class Enum>
    static constexpr std::uint16_t bits(std::initializer_list<Enum> values) {
        unsigned all = 0;
        for (const Enum value : values) all |= 1U << static_cast<unsigned>(value);
        return all;
    }

    [[nodiscard]] bool has(Feature feature) const { return (flags & bits({feature})) != 0; }
    [[nodiscard]] bool has(Slot slot) const { return (maps & bits({slot})) != 0; }
    void add(Feature feature, bool wanted) { flags |= wanted ? bits({feature}) : 0; }

    auto operator<=>(const Features&) const = default;
};

// A material as it is drawn: a model's, under a scene's overrides, with nothing left automatic.
struct Shading {
    Material material;
    float tile = 0;
    bool casts_shadows = true;
    Features features;
    std::array<Map, 2> coordinates;  // The sets and transforms that its maps use. A third would get the second.
    std::string shader;              // The path of the game's own, if it has one.
    vec4 inputs{0};
    bool is_effect = false;
    bool is_decal = false;
    std::uint64_t serial = 0;  // No two that a catalog has held share one.

    // Whether nothing behind it can show through.
    [[nodiscard]] bool opaque() const { return !features.has(Feature::masked) && !features.has(Feature::blended); }
};

// The surface's Color is left out: it goes with each instance, so that copies in many colours are still one draw.
[[nodiscard]] Shading shading_for(Material material, const Surface& surface, bool vertex_colors,
                                  const Content& content);

// For triangles whose colours are in their vertices. `texture` is as a Catalog takes it, and may be none.
[[nodiscard]] Shading effect_shading(std::uint32_t texture, const Sampling& sampling, AlphaMode alpha_mode, Blend blend,
                                     bool lit);

// Empty if the name is of none.
[[nodiscard]] std::string shader_path(const FileName& name, const Content& content);

}  // namespace firsthand
