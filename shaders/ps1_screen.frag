// Scales the PlayStation's picture up to the window, with no filter.
#include "blocks.glsl"
#include "ps1_color.glsl"

uniform sampler2D picture;

in vec2 screen;
out vec4 pixel;

void main() {
    // The rows fill the window, and the pixels stay square.
    float window_rows = round(2.0 / dFdy(screen.y));
    float scale = view.size.y / window_rows;
    vec3 color = texelFetch(picture, min(ivec2(gl_FragCoord.xy * scale), ivec2(view.size) - 1), 0).rgb;
    pixel = vec4(quantized(color, 0.0), 1.0);  // Blending may have made values between the steps.
}
