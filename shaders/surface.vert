#define LINK out
#include "blocks.glsl"
#include "color.glsl"
#include "surface_link.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat3x4 instance_rows;
layout(location = 7) in vec3 instance_tint;

// Coordinates that repeat by the metre, projected along whichever of the mesh's axes the vertex faces.
vec2 tiled_uv(mat3 basis) {
    vec3 at = vertex_position * vec3(length(basis[0]), length(basis[1]), length(basis[2])) * material.tiles_per_metre.x;
    vec3 facing = abs(vertex_normal);
    if (facing.y >= max(facing.x, facing.z)) return vec2(at.x, at.z * sign(vertex_normal.y));
    return vec2(facing.x > facing.z ? -at.z * sign(vertex_normal.x) : at.x * sign(vertex_normal.z), -at.y);
}

vec2 map_uv(int map, vec4 uvs) {
    return vec2(dot(material.uv_transforms[3 * map], uvs), dot(material.uv_transforms[3 * map + 1], uvs)) +
           material.uv_transforms[3 * map + 2].xy;
}

void main() {
    vec3 from_eye = vec4(vertex_position, 1.0) * instance_rows;
    gl_Position = view.to_clip * vec4(from_eye, 1.0);
    mat3 basis = transpose(mat3(instance_rows));

    tint = material.color * vec4(instance_tint, 1.0);
#ifdef VERTEX_COLORS
    tint *= vec4(to_linear(vertex_color.rgb), vertex_color.a);
#endif
#ifdef LIT
    // The cofactors keep a normal square to its surface under any scale.
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    vec3 turned = cofactors * vertex_normal * (dot(cofactors[0], basis[0]) < 0.0 ? -1.0 : 1.0);
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
#endif
#ifdef GLOSSY
    position = from_eye;
#endif

#ifdef TILED
    vec4 uvs = tiled_uv(basis).xyxy;
#else
    vec4 uvs = vertex_uvs;
#endif
#ifdef COLOR_MAP
    color_uv = map_uv(COLOR, uvs);
#endif
#ifdef OVERLAY_MAP
    overlay_uv = map_uv(OVERLAY, uvs);
#endif
#ifdef OPACITY_MAP
    opacity_uv = map_uv(OPACITY, uvs);
#endif
#ifdef EMISSION_MAP
    emission_uv = map_uv(EMISSION, uvs);
#endif
}
