#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace firsthand {

enum class Quality : std::uint8_t { low, medium, high };
inline constexpr std::array<std::string_view, 3> quality_names{"low", "medium", "high"};

// What may be spent on portals that are seen through portals. Those that the eye itself sees are always drawn.
struct PortalBudget {
    int depth;  // The last two levels fade.
    int views;
    float screens;    // The area of all their outlines together.
    int shadow_sets;  // Of the sun's cascades, for exits that are far from the eye.
};

// What a quality stands for.
struct Preset {
    int sun_shadow_size;
    std::array<float, 4> cascades;  // m from the middle of each sun shadow map to its edge. 0 where there is none.
    int shadow_taps;                // Along each side of the filter.
    int shadowed_lamps;
    int lamp_shadow_size;
    bool detailed_ambience;  // Whether indirect light varies with a surface's heading, or only with its tilt.
    bool parallax;
    bool edge_filter;
    int anisotropy;  // On a GPU. A software renderer gets none.
    PortalBudget portals;
};

inline constexpr std::array<Preset, 3> presets{{
    {1024, {20, 120}, 1, 2, 256, false, false, false, 2, {5, 12, 2, 1}},
    {2048, {16, 64, 256}, 2, 8, 512, true, true, true, 8, {10, 32, 6, 2}},
    {4096, {12, 48, 160, 500}, 3, 16, 768, true, true, true, 16, {16, 64, 10, 2}},
}};

// Turning these off changes only the speed, and by under a pixel for `simplify`. Tests and benchmarks compare.
struct CullOptions {
    bool cull = true;
    bool simplify = true;
};

// The player's choices, as against the level's.
struct ViewSettings {
    Quality quality = Quality::medium;
    float render_scale = 1;  // The modern look is drawn at this share of the window's size.

    bool operator==(const ViewSettings&) const = default;
    [[nodiscard]] const Preset& preset() const { return presets[static_cast<std::size_t>(quality)]; }
};

}  // namespace firsthand
