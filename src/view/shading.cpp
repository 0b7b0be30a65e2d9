#include "view/shading.h"

namespace firsthand {
namespace {

void apply_surface(Material& material, const Surface& surface) {
    if (surface.texture0) {
        material.color = vec4(1, 1, 1, material.color.a);
        material.map(Slot::color) = {surface.texture0.asset};
    }
    if (surface.texture1 && !surface.texture2) material.map(Slot::overlay) = {surface.texture1.asset};
    if (surface.emission) {
        material.emission = to_linear(surface.emission->srgb);
        material.map(Slot::emission) = {};
    }
    if (surface.roughness || surface.metalness) material.specular = 1;
    material.roughness = surface.roughness.value_or(material.roughness);
    material.metalness = surface.metalness.value_or(material.metalness);
    material.unlit = material.unlit || surface.unlit;
    if (surface.opacity < 1) {
        material.color.a = surface.opacity * (material.alpha_mode == AlphaMode::opaque ? 1 : material.color.a);
        material.alpha_mode = AlphaMode::blend;
    }
}

void settle_filters(Material& material, Filter wanted, const Content& content) {
    constexpr int pixel_art = 16;
    for (Map& map : material.maps) {
        if (!map) continue;
        if (wanted != Filter::automatic) map.sampling.filter = wanted;
        if (map.sampling.filter != Filter::automatic) continue;
        const ivec2 size = content.images[map.texture].size;
        map.sampling.filter = std::max(size.x, size.y) <= pixel_art ? Filter::nearest : Filter::linear;
    }
}

Transparency transparency_of(const Map& map, const Content& content) {
    return map ? content.images[map.texture].transparency : Transparency::none;
}

AlphaMode alpha_mode_of(const Material& material, const Content& content) {
    if (material.alpha_mode != AlphaMode::automatic) return material.alpha_mode;
    const Map& opacity = material.map(Slot::opacity);
    const Transparency mapped = transparency_of(opacity ? opacity : material.map(Slot::color), content);
    if (material.color.a < 1 || mapped == Transparency::smooth) return AlphaMode::blend;
    return opacity || mapped == Transparency::cutout ? AlphaMode::mask : AlphaMode::opaque;
}

}  // namespace

Shading shading_for(Material material, const Surface& surface, bool vertex_colors, const Content& content) {
    apply_surface(material, surface);
    settle_filters(material, surface.filter, content);
    material.alpha_mode = alpha_mode_of(material, content);
    if (material.emission == vec3(0)) material.map(Slot::emission) = {};

    Features features;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        features.add(static_cast<Feature>(slot), static_cast<bool>(material.maps[slot]));
    }
    features.add(Feature::tiled, surface.tile > 0 && features.bits != 0);
    features.add(Feature::opacity_in_alpha,
                 transparency_of(material.map(Slot::opacity), content) != Transparency::none);
    features.add(Feature::vertex_colors, vertex_colors);
    features.add(Feature::masked, material.alpha_mode == AlphaMode::mask);
    features.add(Feature::blended, material.alpha_mode == AlphaMode::blend);
    features.add(Feature::lit, !material.unlit);
    features.add(Feature::glossy, !material.unlit && (material.specular > 0 || material.metalness > 0));
    return {material, surface.tile, features};
}

}  // namespace firsthand
