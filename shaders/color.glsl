vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(max(linear, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

float brightness(vec3 color) {
    return dot(color, vec3(0.25, 0.6, 0.15));
}

// From 0 to 1, and different in neighbouring pixels.
float grain(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}

// Leaves the middle tones as they are. Above the knee it eases toward white and keeps the hue for as long as it can.
vec3 tonemapped(vec3 color) {
    const float KNEE = 0.55;
    const float ROOM = 1.0 - KNEE;
    float peak = max(max(color.r, max(color.g, color.b)), KNEE);
    float eased = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    float bleach = 0.15 * (peak - eased);
    return mix(color * (eased / peak), vec3(eased), bleach / (1.0 + bleach));
}
