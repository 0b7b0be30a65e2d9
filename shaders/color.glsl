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
