// The steps of bloom. Each reads one picture and writes another.

uniform sampler2D picture;

in vec2 screen;
flat in vec2 texel;
out vec4 pixel;

vec3 tap(vec2 texels) {
    return texture(picture, screen * 0.5 + 0.5 + texels * texel).rgb;
}

// What is brighter than white, eased in. The limit keeps one glint from flooding the picture.
vec3 excess(vec3 color) {
    float peak = max(color.r, max(color.g, color.b));
    float over = clamp(peak - 1.0, 0.0, 16.0);
    return color * (over * over / ((over + 1.0) * max(peak, 1.0)));
}

void main() {
#if defined(BRIGHT)
    // The four taps cover the 4×4 pixels that this one stands for.
    vec3 color = (excess(tap(vec2(-1.0))) + excess(tap(vec2(1.0))) + excess(tap(vec2(1.0, -1.0))) + excess(tap(vec2(-1.0, 1.0)))) * 0.25;
#elif defined(ALONG)
    // The binomial weights 1 6 15 20 15 6 1, in four taps that each fall between two texels.
    vec3 color = (tap(ALONG * 0.6) + tap(ALONG * -0.6)) * (25.0 / 64.0) + (tap(ALONG * 2.142857) + tap(ALONG * -2.142857)) * (7.0 / 64.0);
#else
    vec3 color = tap(vec2(0.0));
#endif
    pixel = vec4(color, 1.0);
}
