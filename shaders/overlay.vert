// The vertices of ui/overlay_list.h.
layout(location = 0) in vec4 position_and_uv;
layout(location = 1) in vec2 vertex_local;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 vertex_shape;
layout(location = 4) in vec4 vertex_radii;

uniform vec4 placement;  // From pixels to clip space: a scale and an offset.

noperspective out vec4 color;
#ifdef SHAPED
noperspective out vec4 local_and_uv;
flat out vec4 shape;
flat out vec4 radii;
#endif

void main() {
    color = vec4(vertex_color.rgb, 1.0) * vertex_color.a;
#ifdef SHAPED
    local_and_uv = vec4(vertex_local, position_and_uv.zw);
    shape = vec4(vertex_shape.xyz, 1.0 / vertex_shape.w);
    radii = vertex_radii;
#endif
    gl_Position = vec4(position_and_uv.xy * placement.xy + placement.zw, 0.0, 1.0);
}
