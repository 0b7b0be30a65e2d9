// For shadow maps, and for laying down depth before costly shading.
#define LINK in
#include "blocks.glsl"
#include "color.glsl"
#include "maps.glsl"
#include "surface_link.glsl"
#ifdef GAME_SHADER
#include "game_material.glsl"
#endif

void main() {
#if defined(GAME_SHADER)
    vec4 color = base_color(uvs, uvs) * tint;
    Surface surface = run_game_surface(vec4(as_written(color.rgb), color.a), as_written(tint.rgb), vec3(0.0), normalize(normal),
                                       vec2(material.roughness, material.metalness), uvs.xy, position, on_model);
    if (surface.alpha < material.alpha_cutoff) discard;
#elif defined(MASKED)
    if (base_color(uvs, uvs).a * tint.a < material.alpha_cutoff) discard;
#endif
}
