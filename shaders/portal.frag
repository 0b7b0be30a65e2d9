// Clears what shows in a portal, as the frame itself is cleared.
#include "blocks.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(view.horizon.rgb, 1.0);
}
