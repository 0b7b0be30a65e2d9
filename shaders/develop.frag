// From the scene's light to the picture's colours.
#include "color.glsl"

uniform sampler2D picture;
uniform sampler2D bloom;

in vec2 screen;
out vec4 pixel;

// A least-squares fit: within half a step of a byte, and cheaper.
vec3 nearly_srgb(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    return min(linear * 12.92, max(0.31293 * sqrt(root) + 0.81642 * root - 0.04962 * linear - 0.08012, 0.04));
}

void main() {
    vec3 color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
    color += texture(bloom, screen * 0.5 + 0.5).rgb * 0.12;
#endif
#ifdef TONEMAP
    color = nearly_srgb(tonemapped(color)) + (grain(gl_FragCoord.xy) - 0.5) / 256.0;  // The grain hides bands in the sky.
#else
    color = to_srgb(min(color, 1.0));
#endif
    pixel = vec4(color, brightness(color));
}
