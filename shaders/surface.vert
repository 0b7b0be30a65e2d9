#define LINK out
#include "blocks.glsl"
#include "color.glsl"
#include "surface_link.glsl"
#include "vertex.glsl"
#ifdef GAME_VERTEX
#include "game_vertex.glsl"
#endif

void main() {
    place_vertex();
    position = from_eye();
    tint = vertex_tint();
    normal = world_normal();
    tangent = world_tangent();
    uvs = map_uvs();
#ifdef GAME_SHADER
    on_model = metres_on_model();
#endif
#ifdef GAME_VERTEX
    run_game_vertex(position, normal, uvs, on_model);
#endif
    cut_at_portals(position, normal);
    gl_Position = view.to_clip * vec4(position, 1.0);
    position *= view.nearness;
    light_position = (view.to_light * vec4(position, 1.0)).xyz;
    light_tilt = vec3((mat3(view.to_light) * normal).xy * view.shadow_width, view.shadow_texel_depth);
    shininess = shininess_of(material.roughness);
#ifdef PORTALS
    cluster_steps = view.cluster_steps.xyz;
    shadow_layers = view.shadow_layers;
    exit_plane = view.planes[0];
#endif
}
