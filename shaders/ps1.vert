#define LINK out
#include "blocks.glsl"
#include "color.glsl"
#include "ambient.glsl"
#include "ps1_link.glsl"
#include "vertex.glsl"
#ifdef GAME_VERTEX
#include "game_vertex.glsl"
#endif

void main() {
    place_vertex();
    position = from_eye();
    normal = world_normal();
    uvs = map_uvs();
#ifdef GAME_SHADER
    on_model = metres_on_model();
#endif
#ifdef GAME_VERTEX
    run_game_vertex(position, normal, uvs, on_model);
#endif
    cut_at_portals(position, normal);
    vec4 clip = view.to_clip * vec4(position, 1.0);
#ifdef SNAP
    vec2 pixel = floor((clip.xy / clip.w * 0.5 + 0.5) * view.size + 0.5);
    if (clip.w > 1e-3) clip.xy = (pixel / view.size * 2.0 - 1.0) * clip.w;
#endif
    gl_Position = clip;
    position *= view.nearness;

#ifdef WARP
    warp = max(clip.w, 0.05);
#else
    warp = 1.0;
#endif
    uvs *= warp;
    tint = vertex_tint() * warp;
    fog = fog_at(clip.w) * warp;
#ifdef VERTEX_LIGHT
    mat2x3 sides = shade(ALBEDO(vertex_tint().rgb), position, normal) * warp;
    front = sides[0];
    back = sides[1];
#endif
}
