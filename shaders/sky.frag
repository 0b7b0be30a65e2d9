#include "blocks.glsl"

in vec3 ray;
out vec4 pixel;

#if defined(CUBEMAP)
uniform samplerCube picture;

vec3 sky(vec3 direction) {
    return texture(picture, direction).rgb;
}
#elif defined(PANORAMA)
uniform sampler2D picture;

// The middle of the image is along -Z. The level is chosen here, since u jumps at the seam and would blur it.
vec3 sky(vec3 direction) {
    const float turn = 6.2831853;
    vec2 uv = vec2(0.5 + atan(direction.x, -direction.z) / turn, 2.0 * acos(clamp(direction.y, -1.0, 1.0)) / turn);
    return textureLod(picture, uv, log2(float(textureSize(picture, 0).x) * view.pixel_angle / turn) - 0.5).rgb;
}
#elif defined(PLAIN)
vec3 sky(vec3 direction) {
    return view.horizon.rgb;
}
#else
vec3 sky(vec3 direction) {
    float haze = 1.0 - abs(direction.y);
    haze *= haze;
    haze *= haze;
    vec3 color = direction.y < 0.0 ? mix(view.ground.rgb, view.horizon.rgb, haze * haze * haze)
                                   : mix(view.zenith.rgb, view.horizon.rgb, haze);
    float from_sun = 1.0 - dot(direction, view.to_sun.xyz);
    float glow = 0.22 / (1.0 + 30.0 * from_sun) + 0.5 / (1.0 + 900.0 * from_sun);
    float disc = clamp((2.2e-4 - from_sun) * 2e4, 0.0, 1.0) * 4.0;
    return color + view.sun.rgb * (glow + disc) * clamp(1.0 + 30.0 * direction.y, 0.0, 1.0);
}
#endif

void main() {
    pixel = vec4(sky(normalize(ray)), 1.0);
}
