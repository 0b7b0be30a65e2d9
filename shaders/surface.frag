#define LINK in
#include "blocks.glsl"
#include "surface_link.glsl"

uniform sampler2D color_map;
uniform sampler2D overlay_map;
uniform sampler2D opacity_map;
uniform sampler2D emission_map;

out vec4 pixel;

vec4 base_color() {
    vec4 color = vec4(1.0);
#ifdef COLOR_MAP
    color = texture(color_map, color_uv);
#endif
#ifdef OVERLAY_MAP
    color.rgb = mix(color.rgb, texture(overlay_map, overlay_uv).rgb, 0.3);
#endif
#if defined(OPACITY_MAP) && defined(OPACITY_IN_ALPHA)
    color.a = texture(opacity_map, opacity_uv).a;
#elif defined(OPACITY_MAP)
    color.a = texture(opacity_map, opacity_uv).r;
#endif
    return color * tint;
}

vec3 ambient(vec3 direction) {
    return mix(view.from_below.rgb, view.from_above.rgb, direction.y * 0.5 + 0.5);
}

#ifdef LIT
vec3 lit(vec3 albedo) {
    vec3 n = normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(max(dot(normal, normal), 1e-12)));
    vec3 sunlight = view.sun.rgb * max(dot(n, view.to_sun.xyz), 0.0);
    vec3 light = sunlight + ambient(n);
#ifdef GLOSSY
    // Blinn-Phong, scaled so that a tighter highlight is brighter and the whole reflects no more than arrives.
    vec3 halfway = normalize(view.to_sun.xyz - normalize(position));
    float highlight = pow(max(dot(n, halfway), 1e-6), material.shininess) * (material.shininess + 8.0) / 8.0;
    float gloss = 0.04 * material.specular;
    vec3 reflectance = mix(vec3(gloss), albedo, material.metalness);
    return albedo * ((1.0 - material.metalness) * (1.0 - gloss)) * light + reflectance * (light + sunlight * (highlight - 1.0));
#else
    return albedo * light;
#endif
}
#endif

void main() {
    pixel = base_color();
#ifdef MASKED
    if (pixel.a < material.alpha_cutoff) discard;
#endif
#ifndef BLENDED
    pixel.a = 1.0;
#endif
#ifdef LIT
    pixel.rgb = lit(pixel.rgb);
#endif
#ifdef EMISSION_MAP
    pixel.rgb += material.emission.rgb * texture(emission_map, emission_uv).rgb;
#else
    pixel.rgb += material.emission.rgb;
#endif
}
