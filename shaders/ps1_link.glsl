// What ps1.vert hands to ps1.frag, and the shading that either may do. Each defines LINK as its side.
//
// Every value is carried times `warp`, which is the vertex's depth. Dividing by it again undoes the GPU's perspective
// correction, and unlike `noperspective` this stays right where a triangle is clipped.

LINK float warp;
LINK vec4 uvs;
LINK vec4 tint;
LINK vec3 front;  // The sRGB colour that multiplies the texel on each side.
LINK vec3 back;
LINK float fog;
LINK vec3 position;
LINK vec3 normal;
#ifdef GAME_SHADER
LINK vec3 on_model;
#define ALBEDO(tint) vec3(1.0)  // The game's shader has the last word on colour, so light is worked out without it.
#else
#define ALBEDO(tint) (tint)
#endif

#ifdef LAMP_TEXELS
#include "lamps.glsl"
#endif

// The colours of the two sides. As on the hardware, they can brighten a texel to at most twice itself.
mat2x3 shade(vec3 albedo, vec3 at, vec3 n) {
#ifdef LIT
    float facing = dot(n, view.to_sun.xyz);
    vec3 ahead = view.sun.rgb * max(facing, 0.0) + ambient_toward(open_ambience(), n);
    vec3 behind = view.sun.rgb * max(-facing, 0.0) + ambient_toward(open_ambience(), -n);
#ifdef LAMP_TEXELS
    vec4 clip = view.to_clip * vec4(at, 1.0);
    vec2 tile = (clip.xy / max(clip.w, 0.01) * 0.5 + 0.5) * vec2(CLUSTERS.xy);
#ifdef PORTALS
    int entry = cluster_at(clamp(tile, view.tiles.xy, view.tiles.zw), clip.w, view.cluster_steps.xyz);
#else
    int entry = cluster_at(tile, clip.w, WHOLE_PICTURE);
#endif
    do {
        vec3 to_lamp;
        vec3 light = next_lamp(entry, at, n, to_lamp);
        ahead += light * max(dot(n, to_lamp), 0.0);
        behind += light * max(-dot(n, to_lamp), 0.0);
    } while (entry > 0);
#endif
    return mat2x3(min(to_srgb(albedo * ahead), 2.0), min(to_srgb(albedo * behind), 2.0));
#else
    return mat2x3(to_srgb(albedo), to_srgb(albedo));
#endif
}

// Linear in one over the depth. That needs a start above 0, so the least is an eighth of the end.
float fog_at(float depth) {
    float start = max(view.fog_start, view.fog_end / 8.0);
    return clamp((1.0 / start - 1.0 / max(depth, start)) / (1.0 / start - 1.0 / view.fog_end), 0.0, 1.0);
}
