// One triangle that covers the picture, at the far plane.
#include "blocks.glsl"

out vec2 screen;
out vec3 ray;

void main() {
    screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = mat3(view.to_ray) * vec3(screen, 1.0);
    gl_Position = vec4(screen, 1.0, 1.0);
}
