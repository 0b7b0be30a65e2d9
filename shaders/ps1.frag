// The PlayStation look. It works in sRGB, as the hardware did.
#define LINK in
#include "blocks.glsl"
#include "color.glsl"
#include "ambient.glsl"
#include "maps.glsl"
#include "ps1_color.glsl"
#include "ps1_link.glsl"
#ifdef GAME_SHADER
#include "game_material.glsl"
#endif

out vec4 pixel;

// A flashlight's disc would jump from vertex to vertex, so this one lamp is worked out at pixels. With no tone mapping
// to help it, it is eased off where it would burn out a near wall, and wraps a little so that it carries along a floor.
vec3 torchlight(vec3 n) {
    vec3 offset = position - view.torch[0].xyz;
    float squared = max(dot(offset, offset), 0.01);
    vec3 along = offset * inversesqrt(squared);
    float share = squared * view.torch[0].w;
    float fade = max(1.0 - share * share, 0.0);
    float cone = clamp(view.torch[2].w + dot(view.torch[2].xyz, along), 0.0, 1.0);
    vec3 light = view.torch[1].rgb * (fade * fade / squared);
    light /= 1.0 + 0.55 * max(light.r, max(light.g, light.b));
    return light * (cone * cone * sqrt(max(-dot(n, along), 0.0)));
}

void main() {
    float unwarp = 1.0 / warp;
    vec4 uv = uvs * unwarp;
    vec4 own_tint = tint * unwarp;
    vec3 n = normal * inversesqrt(max(dot(normal, normal), 1e-12));
    vec3 facing = gl_FrontFacing ? n : -n;
#ifdef VERTEX_LIGHT
    vec3 color = (gl_FrontFacing ? front : back) * unwarp;
#else
    mat2x3 sides = shade(ALBEDO(own_tint.rgb), position, n);
    vec3 color = gl_FrontFacing ? sides[0] : sides[1];
#endif
    pixel = base_color(uv, uv) * vec4(1.0, 1.0, 1.0, own_tint.a);
    vec3 glow = material.emission.rgb * glow_color(uv, uv);
#ifdef GAME_SHADER
    Surface surface = run_game_surface(pixel * vec4(as_written(own_tint.rgb), 1.0), as_written(own_tint.rgb), glow, facing,
                                       vec2(material.roughness, material.metalness), uv.xy, position, on_model);
    pixel = vec4(max(surface.color, 0.0), clamp(surface.alpha, 0.0, 1.0));
    glow = max(surface.emission, 0.0);
#endif
#ifdef TORCH
    color = min(to_srgb(to_linear(color) + ALBEDO(own_tint.rgb) * torchlight(facing)), 2.0);
#endif
#if defined(BLENDED) && !defined(LIT)
    // An effect that glows would be clipped to white before it is blended, so it grows denser instead.
    float peak = max(max(color.r, color.g), max(color.b, 1.0));
    color /= peak;
    pixel.a = min(pixel.a * peak, 1.0);
#endif
    pixel.rgb *= color;
#ifdef EMISSIVE
    pixel.rgb += glow;
#endif
#if defined(FOG) && defined(VERTEX_FOG)
    pixel.rgb = mix(min(pixel.rgb, 1.0), view.fog.rgb * material.covers, fog * unwarp);
#elif defined(FOG)
    pixel.rgb = mix(min(pixel.rgb, 1.0), view.fog.rgb * material.covers, fog_at(1.0 / gl_FragCoord.w));
#endif
    pixel.rgb = dithered(pixel.rgb, gl_FragCoord.xy);

#ifdef MASKED
    if (pixel.a < material.alpha_cutoff) discard;
#endif
#if defined(BLENDED) && defined(BLEND_MODES)
    // The hardware has no alpha: a texel is left out, averaged with what is behind it, or solid.
    pixel.a = mix(pixel.a, 0.5 * (step(0.1, pixel.a) + step(0.9, pixel.a)), material.plain_alpha);
#elif !defined(BLENDED)
    pixel.a = 1.0;
#endif
}
