#pragma once

#include <array>
#include <cstdint>

#include "assets/image.h"
#include "core/ids.h"

namespace firsthand {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

enum class Filter : std::uint8_t {
    automatic,  // Linear, except that pixel art of up to 16×16 stays sharp.
    linear,
    nearest,
};

struct Sampling {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::automatic;
    bool mipmaps = true;

    auto operator<=>(const Sampling&) const = default;
};

// What a texture does in a material.
enum class Slot : std::uint8_t {
    color,
    overlay,  // Mixed 30 to 70 into the colour.
    opacity,  // Its alpha if it has any, and otherwise its red.
    emission,
    normal,
    height,     // Its red.
    occlusion,  // Its red. These three are laid out as glTF packs them, so one image may be all of them.
    roughness,  // Its green.
    metalness,  // Its blue.
};
inline constexpr std::size_t slot_count = 9;

[[nodiscard]] constexpr ImageKind kind_for(Slot slot) {
    return slot == Slot::color || slot == Slot::overlay || slot == Slot::emission ? ImageKind::color : ImageKind::data;
}

struct Map {
    std::uint32_t texture = no_index;  // Into the textures of whatever holds the material.
    Sampling sampling;
    std::uint32_t uv_set = 0;
    mat3 uv_transform{1};

    explicit operator bool() const { return texture != no_index; }
};

enum class AlphaMode : std::uint8_t {
    automatic,  // For formats that do not say: follows from the colour's alpha and the textures.
    opaque,
    mask,
    blend,
};

enum class Sides : std::uint8_t {
    automatic,  // Looks the same as `both`, but back faces that cannot show are skipped.
    front,
    both,
};

// How a see-through surface F goes over the picture B. All but the first are the PlayStation's.
enum class Blend : std::uint8_t {
    alpha,
    average,   // B/2 + F/2.
    add,       // B + F.
    subtract,  // B - F.
    quarter,   // B + F/4.
};

// Colours are linear.
struct Material {
    vec4 color{1};
    vec3 emission{0};
    float roughness = 1;
    float metalness = 0;
    float specular = 1;  // Scales the highlight of a surface that is not metal. 0 is wholly matte.
    float normal_scale = 1;
    float occlusion_strength = 1;
    float parallax = 0.05f;  // How deep the height map goes, as a share of the texture's width.
    bool white_is_deep = false;
    float alpha_cutoff = 0.5f;
    Blend blend = Blend::alpha;
    AlphaMode alpha_mode = AlphaMode::automatic;
    Sides sides = Sides::automatic;
    bool unlit = false;
    std::array<Map, slot_count> maps;

    Map& map(Slot slot) { return maps[static_cast<std::size_t>(slot)]; }
    [[nodiscard]] const Map& map(Slot slot) const { return maps[static_cast<std::size_t>(slot)]; }
};

}  // namespace firsthand
