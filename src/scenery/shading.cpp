#include "scenery/shading.h"

namespace firsthand {
namespace {

void apply_maps(Material& material, const Surface& surface) {
    for (const auto& [file, slot] : surface.slots()) {
        if (!(surface.*file)) continue;
        material.map(slot) = {(surface.*file).asset};
        if (!material.map(slot)) continue;
        if (slot == Slot::color) material.color = vec4(1, 1, 1, material.color.a);
        if (slot == Slot::emission) material.emission = vec3(1);
        if (slot == Slot::roughness) material.roughness = material.specular = 1;
        if (slot == Slot::metalness) material.metalness = 1;
        if (slot == Slot::height) material.white_is_deep = file == &Surface::texture2;
        if (slot == Slot::opacity) material.alpha_mode = AlphaMode::automatic;
    }
}

void apply_surface(Material& material, const Surface& surface) {
    apply_maps(material, surface);
    if (surface.emission) {
        material.emission = to_linear(surface.emission->srgb);
        if (!surface.emission_map) material.map(Slot::emission) = {};
    }
    material.parallax = surface.parallax.value_or(material.parallax);
    material.blend = surface.blend;
    if (surface.roughness || surface.metalness) material.specular = 1;
    material.roughness = surface.roughness.value_or(material.roughness);
    material.metalness = surface.metalness.value_or(material.metalness);
    material.unlit = material.unlit || surface.unlit;
    if (surface.opacity < 1 || surface.blend != Blend::alpha) {
        material.color.a = surface.opacity * (material.alpha_mode == AlphaMode::opaque ? 1 : material.color.a);
        material.alpha_mode = AlphaMode::blend;
    }
}

void settle_filters(Material& material, Filter wanted, const Content& content) {
    constexpr int pixel_art = 16;
    for (Map& map : material.maps) {
        if (!map) continue;
        if (&map == &material.map(Slot::height) && wanted == Filter::automatic) map.sampling.filter = Filter::linear;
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

void drop_idle_maps(Material& material, const Surface& surface) {
    if (material.emission == vec3(0) && !surface.emission) material.map(Slot::emission) = {};
    if (material.parallax == 0) material.map(Slot::height) = {};
    if (!material.unlit) return;
    for (const Slot slot : {Slot::normal, Slot::occlusion, Slot::roughness, Slot::metalness}) material.map(slot) = {};
}

bool same_coordinates(const Map& a, const Map& b) {
    return a.uv_set == b.uv_set && a.uv_transform == b.uv_transform;
}

void assign_maps(Shading& shading) {
    const Material& material = shading.material;
    auto& [first, second] = shading.coordinates;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Map& map = material.maps[slot];
        if (!map) continue;
        shading.features.maps |= 1U << slot;
        if (!first) first = map;
        if (same_coordinates(map, first)) continue;
        if (!second) second = map;
        shading.features.second_uv |= 1U << slot;
    }
    // Texture fetches are most of a material's cost, so an image that is several maps is read once.
    const Map& roughness = material.map(Slot::roughness);
    const auto is_packed = [&](Slot slot) {
        return roughness && material.map(slot).texture == roughness.texture &&
               same_coordinates(material.map(slot), roughness);
    };
    shading.features.add(Feature::packed_maps, is_packed(Slot::metalness));
    shading.features.add(Feature::packed_occlusion, is_packed(Slot::occlusion));
}

}  // namespace

Shading shading_for(Material material, const Surface& surface, bool vertex_colors, const Content& content) {
    constexpr float blurred = 0.55f;  // On anything rougher but metal, the sky's reflection is just ambient light.
    apply_surface(material, surface);
    drop_idle_maps(material, surface);
    settle_filters(material, surface.filter, content);
    material.alpha_mode = alpha_mode_of(material, content);

    Shading shading{material, surface.tile, surface.shadows && material.alpha_mode != AlphaMode::blend};
    assign_maps(shading);
    Features& features = shading.features;
    const bool glossy = !material.unlit && (material.specular > 0 || material.metalness > 0);
    const bool may_be_smooth = material.roughness < blurred || material.map(Slot::roughness);
    shading.shader = shader_path(surface.shader, content);
    shading.inputs = vec4(surface.inputs, 0);
    const bool is_games = !shading.shader.empty();  // It may make holes, and make the surface glow.
    features.add(Feature::game_shader, is_games);
    features.add(Feature::tiled, surface.tile > 0 && (features.maps != 0 || is_games));
    features.add(Feature::opacity_in_alpha,
                 transparency_of(material.map(Slot::opacity), content) != Transparency::none);
    features.add(Feature::vertex_colors, vertex_colors);
    features.add(Feature::masked,
                 material.alpha_mode == AlphaMode::mask || (is_games && material.alpha_mode == AlphaMode::opaque));
    features.add(Feature::blended, material.alpha_mode == AlphaMode::blend);
    features.add(Feature::lit, !material.unlit);
    features.add(Feature::glossy, glossy);
    features.add(Feature::reflective,
                 glossy && (may_be_smooth || (material.metalness > 0 && material.roughness < 0.9f)));
    features.add(Feature::emissive, material.emission != vec3(0) || is_games);
    return shading;
}

Shading effect_shading(std::uint32_t texture, const Sampling& sampling, AlphaMode alpha_mode, Blend blend, bool lit) {
    Shading shading{{.specular = 0, .blend = blend, .alpha_mode = alpha_mode, .unlit = !lit}, 0, false};
    shading.material.map(Slot::color) = {texture, sampling};
    shading.is_effect = true;
    assign_maps(shading);
    shading.features.add(Feature::vertex_colors, true);
    shading.features.add(Feature::masked, alpha_mode == AlphaMode::mask);
    shading.features.add(Feature::blended, alpha_mode == AlphaMode::blend);
    shading.features.add(Feature::lit, lit);
    return shading;
}

std::string shader_path(const FileName& name, const Content& content) {
    return name && name.asset != no_index ? content.files[name.asset].string() : std::string();
}

}  // namespace firsthand
