#define LINK out
#include "blocks.glsl"
#include "color.glsl"
#include "surface_link.glsl"
#include "vertex.glsl"

void main() {
    position = from_eye();
    gl_Position = view.to_clip * vec4(position, 1.0);
    tint = vertex_tint();
    normal = world_normal();
    tangent = world_tangent();
    uvs = map_uvs();
    light_position = (view.to_light * vec4(position, 1.0)).xyz;
    light_tilt = vec3((mat3(view.to_light) * normal).xy * view.shadow_width, view.shadow_texel_depth);
    shininess = shininess_of(material.roughness);
}
