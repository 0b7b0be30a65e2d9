// A material's maps. NAME_MAP is defined for each that it has, as the swizzle that picks the map's coordinates.

uniform sampler2D color_map;
uniform sampler2D overlay_map;
uniform sampler2D opacity_map;
uniform sampler2D emission_map;
uniform sampler2D normal_map;
uniform sampler2D height_map;
uniform sampler2D occlusion_map;
uniform sampler2D roughness_map;
uniform sampler2D metalness_map;

#ifdef HEIGHT_MAP
// Parallax makes the coordinates jump, so the mipmap is chosen by the flat surface's.
#define READ(map, pick) textureGrad(map, shifted.pick, dFdx(uvs.pick), dFdy(uvs.pick))
#else
#define READ(map, pick) texture(map, shifted.pick)
#endif

vec4 base_color(vec4 uvs, vec4 shifted) {
    vec4 color = vec4(1.0);
#ifdef COLOR_MAP
    color = READ(color_map, COLOR_MAP);
#endif
#ifdef OVERLAY_MAP
    color.rgb = mix(color.rgb, READ(overlay_map, OVERLAY_MAP).rgb, 0.3);
#endif
#if defined(OPACITY_MAP) && defined(OPACITY_IN_ALPHA)
    color.a = READ(opacity_map, OPACITY_MAP).a;
#elif defined(OPACITY_MAP)
    color.a = READ(opacity_map, OPACITY_MAP).r;
#endif
    return color;
}

vec3 glow_color(vec4 uvs, vec4 shifted) {
#ifdef EMISSION_MAP
    return READ(emission_map, EMISSION_MAP).rgb;
#else
    return vec3(1.0);
#endif
}

// Occlusion, roughness and metalness.
vec3 finish_of(vec4 uvs, vec4 shifted) {
    vec3 finish = vec3(1.0);
#ifdef ROUGHNESS_MAP
    vec3 shared_texel = READ(roughness_map, ROUGHNESS_MAP).rgb;
    finish.g = shared_texel.g;
#endif
#if defined(PACKED_MAPS)
    finish.b = shared_texel.b;
#elif defined(METALNESS_MAP)
    finish.b = READ(metalness_map, METALNESS_MAP).b;
#endif
#if defined(PACKED_OCCLUSION)
    finish.r = mix(1.0, shared_texel.r, material.occlusion_strength);
#elif defined(OCCLUSION_MAP)
    finish.r = mix(1.0, READ(occlusion_map, OCCLUSION_MAP).r, material.occlusion_strength);
#endif
    return finish * vec3(1.0, material.roughness, material.metalness);
}

#ifdef HEIGHT_MAP
// Steep parallax: how far the coordinates shift before the line of sight, in tangent space, meets the height field.
vec2 parallax_shift(vec2 uv, vec3 to_eye) {
    float layers = floor(mix(32.0, 8.0, clamp(to_eye.z, 0.0, 1.0)) + 0.5);
    vec2 whole = to_eye.xy * vec2(-1.0, 1.0) * (material.parallax / max(to_eye.z, 0.1));  // v runs down the image.
    vec2 texels = vec2(textureSize(height_map, 0));
    float level = floor(max(log2(max(length(dFdx(uv) * texels), length(dFdy(uv) * texels))), 0.0));

    float depth = -1.0 / layers;
    float gap = 1.0;  // From the line down to the surface.
    float gap_before;
    do {
        depth += 1.0 / layers;
        gap_before = gap;
        gap = abs(material.depth_of_black - textureLod(height_map, uv + whole * depth, level).r) - depth;
    } while (gap > 0.0 && depth < 1.0);
    return whole * max(depth + gap / (gap_before - gap) / layers, 0.0);  // Between the last two layers.
}
#endif
