#include "render/variants.h"

#include <fmt/core.h>

#include <algorithm>

namespace firsthand {
namespace {

constexpr std::array feature_names{
    "OPACITY_IN_ALPHA", "PACKED_MAPS", "PACKED_OCCLUSION", "VERTEX_COLORS", "TILED",  "MASKED", "BLENDED", "LIT",
    "GLOSSY",           "REFLECTIVE",  "EMISSIVE",         "GAME_SHADER",   "SKINNED"};

void add_if(Defines& defines, bool wanted, std::string define) {
    if (wanted) defines.push_back(std::move(define));
}

void add_material(Defines& defines, const Features& features) {
    for (std::size_t i = 0; i < feature_names.size(); ++i)
        add_if(defines, features.has(static_cast<Feature>(i)), feature_names[i]);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        std::string name(map_names[slot]);
        std::ranges::transform(name, name.begin(), [](char c) { return std::toupper(c); });
        add_if(defines, features.has(static_cast<Slot>(slot)),
               name + (((features.second_uv >> slot) & 1) != 0 ? " zw" : " xy"));
    }
}

void add_light(Defines& defines, const Pipeline& pipeline, const Preset& preset) {
    add_if(defines, pipeline.lamp_texels > 0, fmt::format("LAMP_TEXELS {}", pipeline.lamp_texels));
    add_if(defines, pipeline.lamp_texels > 0 && pipeline.is_scripted, "LAMPS_IN_ROWS");
    add_if(defines, pipeline.lamp_texels > 3, fmt::format("LAMP_SHADOW_SIZE {}.0", preset.lamp_shadow_size));
    add_if(defines, pipeline.headlamp, "HEADLAMP");
    add_if(defines, pipeline.torch, "TORCH");
    add_if(defines, pipeline.probe_grids > 0, fmt::format("PROBE_GRIDS {}", pipeline.probe_grids));
    add_if(defines, pipeline.probe_grids > 0 && preset.detailed_ambience, "DETAILED_AMBIENCE");
    if (pipeline.sun_cascades == 0) return;
    defines.insert(defines.end(), {fmt::format("SUN_CASCADES {}", pipeline.sun_cascades),
                                   fmt::format("SHADOW_TAPS {}", preset.shadow_taps),
                                   fmt::format("SUN_SHADOW_SIZE {}.0", preset.sun_shadow_size)});
}

Defines surface_defines(const Pipeline& pipeline, const Features& features, const Preset& preset, const Ps1& ps1) {
    Defines defines = pipeline.kind == Pipeline::Kind::ps1 ? ps1_color_defines(ps1) : Defines{};
    add_material(defines, features);
    add_if(defines, pipeline.fog, "FOG");
    add_if(defines, pipeline.portals, "PORTALS");
    if (features.has(Feature::lit)) add_light(defines, pipeline, preset);
    if (pipeline.kind != Pipeline::Kind::ps1) return defines;
    for (const auto& [wanted, name] : {std::pair(ps1.snap, "SNAP"),
                                       {ps1.warp, "WARP"},
                                       {ps1.vertex_light, "VERTEX_LIGHT"},
                                       {ps1.vertex_fog, "VERTEX_FOG"},
                                       {ps1.blend_modes, "BLEND_MODES"}}) {
        add_if(defines, wanted, name);
    }
    return defines;
}

}  // namespace

Features features_in(const Pipeline& pipeline, Features features, const Preset& preset) {
    using enum Feature;
    features.add(emissive, pipeline.is_scripted);
    if (pipeline.kind == Pipeline::Kind::depth) {
        if (!features.has(masked))
            return {.flags = features.has(skinned) ? Features::bits({skinned}) : std::uint16_t{0}};
        features.flags &= Features::bits({opacity_in_alpha, vertex_colors, tiled, masked, game_shader, skinned});
        features.maps &= Features::bits({Slot::color, Slot::opacity});
    } else if (pipeline.kind == Pipeline::Kind::ps1) {
        features.flags &= ~Features::bits({packed_maps, packed_occlusion, glossy, reflective});
        features.maps &= Features::bits({Slot::color, Slot::overlay, Slot::opacity, Slot::emission});
    } else if (!preset.parallax) {
        features.maps &= ~Features::bits({Slot::height});
    }
    return features;
}

Programs::Recipe surface_recipe(const Pipeline& pipeline, const Features& features, const std::string& games,
                                const Preset& preset, const Ps1& ps1) {
    return {pipeline.kind == Pipeline::Kind::ps1 ? "ps1.vert" : "surface.vert",
            std::array{"surface.frag", "ps1.frag", "depth.frag"}[static_cast<std::size_t>(pipeline.kind)],
            surface_defines(pipeline, features, preset, ps1), features.has(Feature::game_shader) ? games : ""};
}

Defines sky_defines(const Pipeline& pipeline, const Sky& sky, bool stars, const Ps1& ps1) {
    Defines defines = pipeline.kind == Pipeline::Kind::ps1 ? ps1_color_defines(ps1) : Defines{};
    defines.emplace_back(std::array{"PROCEDURAL", "PLAIN", "PANORAMA", "CUBEMAP"}[static_cast<std::size_t>(sky.kind)]);
    add_if(defines, stars && sky.kind == Sky::Kind::procedural, "NIGHT");
    add_if(defines, sky.images[0] != nullptr && sky.images[0]->format == PixelFormat::hdr, "HDR");
    add_if(defines, pipeline.fog, "FOG");
    return defines;
}

Defines ps1_color_defines(const Ps1& ps1) {
    Defines defines{"PS1", fmt::format("COLOR_BITS {}", ps1.color_bits)};
    add_if(defines, ps1.dither && ps1.color_bits < 8, "DITHER");
    return defines;
}

}  // namespace firsthand
