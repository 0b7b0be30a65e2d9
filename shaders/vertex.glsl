// What every surface's vertex shader starts from.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec4 vertex_uvs;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in mat3x4 instance_rows;
layout(location = 8) in vec4 instance_tint;  // With 1 if a portal can lie on it.
layout(location = 9) in vec4 instance_cut;
#ifdef SKINNED
layout(location = 10) in float instance_first_joint;
layout(location = 11) in uvec4 vertex_joints;
layout(location = 12) in vec4 vertex_weights;
#endif

invariant gl_Position;  // The depth pass and the colour pass must agree exactly.

mat3x4 vertex_rows;  // From the mesh's frame to the world's axes, with the eye as origin. place_vertex sets it.

#ifdef SKINNED
uniform sampler2DRect joints;  // As src/scenery/skins.h lays them out.

mat3x4 joint_rows(uint joint) {
    int index = int(instance_first_joint) + int(joint);
    ivec2 at = ivec2((index & 255) * 3, index >> 8);
    return mat3x4(texelFetch(joints, at), texelFetch(joints, at + ivec2(1, 0)), texelFetch(joints, at + ivec2(2, 0)));
}
#endif

void place_vertex() {
    vertex_rows = instance_rows;
#ifdef SKINNED
    mat3x4 skin = joint_rows(vertex_joints.x) * vertex_weights.x + joint_rows(vertex_joints.y) * vertex_weights.y +
                  joint_rows(vertex_joints.z) * vertex_weights.z + joint_rows(vertex_joints.w) * vertex_weights.w;
    vertex_rows = mat4(skin) * instance_rows;
#endif
}

mat3 vertex_basis() {
    return transpose(mat3(vertex_rows));
}

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 from_eye() {
    return vec4(vertex_position, 1.0) * vertex_rows;
}

// Metres from the model's origin, along its own axes.
vec3 metres_on_model() {
    mat3 m = transpose(mat3(instance_rows));
    return vertex_position * vec3(length(m[0]), length(m[1]), length(m[2]));
}

float handedness() {
    return determinant(vertex_basis()) < 0.0 ? -1.0 : 1.0;
}

// The cofactors keep a normal square to its surface under any scale.
vec3 world_normal() {
    mat3 m = vertex_basis();
    return unit(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * vertex_normal) * handedness();
}

// A face that lies along a portal, and within its skin, is the wall that it opens. Anything else is cut at the plane
// itself, so a floor or a crate runs on through with no gap.
void cut_at_portals(vec3 at, vec3 facing) {
#ifdef PORTALS
    mat3x4 planes = mat3x4(view.planes[0], view.planes[1], view.planes[2]);
    vec3 heights = vec4(at, 1.0) * planes;
    vec3 skins = instance_tint.w * view.skins * smoothstep(0.4, 0.55, abs(vec4(facing, 0.0) * planes));
    bool is_behind_eye = heights.z > planes[2].w && heights.z < skins.z;
    gl_ClipDistance[0] = heights.x - skins.x;
    gl_ClipDistance[1] = heights.y - skins.y;
    gl_ClipDistance[2] = is_behind_eye ? -1e-4 : dot(instance_cut, vec4(at, 1.0));
#endif
}

vec4 vertex_tint() {
    vec4 tint = material.color * vec4(instance_tint.rgb, 1.0);
#ifdef VERTEX_COLORS
    tint *= vec4(to_linear(vertex_color.rgb), vertex_color.a);
#endif
    return tint;
}

#ifdef TILED
// A tiled texture is projected along whichever of the mesh's axes the vertex faces. These are its right and its down.
mat2x3 tile_axes() {
    vec3 facing = abs(vertex_normal);
    vec3 side = sign(vertex_normal);
    if (facing.y >= max(facing.x, facing.z)) return mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, side.y);
    return mat2x3(facing.x > facing.z ? vec3(0.0, 0.0, -side.x) : vec3(side.z, 0.0, 0.0), 0.0, -1.0, 0.0);
}
#endif

vec4 world_tangent() {
#ifdef TILED
    vec4 tangent = vec4(tile_axes()[0], 1.0);
#else
    vec4 tangent = vertex_tangent;
#endif
    return vec4(unit(vertex_basis() * tangent.xyz), tangent.w < 0.0 ? -handedness() : handedness());
}

// The material's first set of coordinates, then its second.
vec4 map_uvs() {
#ifdef TILED
    vec4 uvs = (metres_on_model() * tile_axes()).xyxy * material.tiles_per_metre;
#else
    vec4 uvs = vertex_uvs;
#endif
    return vec4(uvs * mat2x4(material.uv_transforms[0], material.uv_transforms[1]) + material.uv_transforms[2].xy,
                uvs * mat2x4(material.uv_transforms[3], material.uv_transforms[4]) + material.uv_transforms[5].xy);
}
