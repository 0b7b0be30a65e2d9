// A red rim that shows damage, and closes in on death.
#include "blocks.glsl"

in vec2 screen;
out vec4 pixel;

void main() {
    pixel = vec4(0.45, 0.0, 0.0, min(view.hurt * (0.25 * view.hurt + 0.45 * dot(screen, screen)), 0.9));
}
