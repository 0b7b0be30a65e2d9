// A game's material shader, for either stage. GAME_VERTEX and GAME_SURFACE say which functions it has.
#include "game.glsl"

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec3 local;
};

struct Surface {
    vec3 color;
    float alpha;
    vec3 emission;
    vec3 normal;
    float roughness;
    float metalness;
    vec2 uv;
    vec3 position;
    vec3 local;
    vec3 to_eye;
    vec3 tint;
};

// Games work in sRGB, where what is brighter than white keeps its hue and scales, as in src/core/color.h.
vec3 as_written(vec3 linear) {
    float gain = max(max(linear.r, linear.g), max(linear.b, 1.0));
    return to_srgb(linear / gain) * gain;
}

vec3 as_light(vec3 written) {
    float gain = max(max(written.r, written.g), max(written.b, 1.0));
    return to_linear(max(written, 0.0) / gain) * gain;
}

vec4 texture0(vec2 uv) {
#if defined(COLOR_MAP) && defined(PS1)
    return texture(color_map, uv);
#elif defined(COLOR_MAP)
    vec4 texel = texture(color_map, uv);
    return vec4(as_written(texel.rgb), texel.a);
#else
    return vec4(1.0);
#endif
}

#include "the game's"

#ifdef IN_VERTEX_STAGE
// `at` is relative to the eye. Only the change goes through the world's frame, where floats are coarse.
void run_game_vertex(inout vec3 at, inout vec3 facing, inout vec4 coordinates, vec3 on_model) {
    time = view.seconds;
    inputs = material.inputs.xyz;
    Vertex before = Vertex(view.eye.xyz + at, facing, coordinates.xy, on_model);
    Vertex after = before;
    games_vertex(after);
    at += after.position - before.position;
    facing = after.normal;
    coordinates += (after.uv - before.uv).xyxy;
}
#else
// The colours are sRGB, and `finish` is roughness and metalness.
Surface run_game_surface(vec4 color, vec3 own_tint, vec3 glow, vec3 facing, vec2 finish, vec2 uv, vec3 at, vec3 on_model) {
    time = view.seconds;
    inputs = material.inputs.xyz;
    Surface surface = Surface(color.rgb, max(color.a, material.least_alpha), glow, facing, finish.x, finish.y, uv,
                              view.eye.xyz + at, on_model, normalize(-at), own_tint);
#ifdef GAME_SURFACE
    games_surface(surface);
#endif
    return surface;
}
#endif
