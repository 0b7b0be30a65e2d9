// One triangle that covers the picture, at the far plane.
#include "blocks.glsl"

out vec2 screen;
out vec3 ray;
#ifdef TEXEL
uniform sampler2D picture;
flat out vec2 texel;
#endif

void main() {
    screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = mat3(view.to_ray) * vec3(screen, 1.0);
#ifdef TEXEL
    texel = 1.0 / vec2(textureSize(picture, 0));
#endif
    gl_Position = vec4(screen, 1.0, 1.0);
}
