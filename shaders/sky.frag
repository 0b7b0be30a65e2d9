#include "blocks.glsl"
#include "color.glsl"
#ifdef PS1
#include "ps1_color.glsl"
#endif

in vec3 ray;
out vec4 pixel;

#if defined(CUBEMAP)
uniform samplerCube picture;

vec3 sky(vec3 direction) {
    return texture(picture, direction).rgb * view.sky_tint.rgb;
}
#elif defined(PANORAMA)
uniform sampler2D picture;

// The middle of the image is along -Z. The level is chosen here, since u jumps at the seam and would blur it.
vec3 sky(vec3 direction) {
    const float TURN = 6.2831853;
    vec2 uv = vec2(0.5 + atan(direction.x, -direction.z) / TURN, 2.0 * acos(clamp(direction.y, -1.0, 1.0)) / TURN);
    float level = log2(float(textureSize(picture, 0).x) * view.pixel_angle / TURN) - 0.5;
    return textureLod(picture, uv, level).rgb * view.sky_tint.rgb;
}
#elif defined(PLAIN)
vec3 sky(vec3 direction) {
    return view.horizon.rgb;
}
#else
uniform sampler2D picture;  // Noise, for the clouds.

// One star at most to each cell of a lattice that the sky cuts through.
float stars(vec3 direction) {
    const float CELLS = 60.0;
    vec3 at = direction * CELLS;
    vec3 chance = fract(floor(at) * vec3(0.1031, 0.1131, 0.0973));
    chance += dot(chance, chance.yzx + 19.19);
    chance = fract((chance.xxy + chance.yzz) * chance.zyx);
    vec3 away = fract(at) - 0.25 - 0.5 * chance;
    float radius = clamp(view.pixel_angle * CELLS, 0.1, 0.25);
    float strength = fract(chance.x * 37.0);
    return max(1.0 - dot(away, away) / (radius * radius), 0.0) * strength * strength * strength;
}

vec3 moon(float from_moon, vec3 direction) {
    float disc = clamp((5e-4 - from_moon) * 3e4, 0.0, 1.0);
    vec3 waves = abs(fract((direction + view.to_sky_sun.xyz) * 19.0 + direction.yzx * 11.0) - 0.5);
    float seas = 0.55 + 0.45 * smoothstep(0.5, 0.9, waves.x + waves.y + waves.z);
    return vec3(0.9, 0.95, 1.05) * (disc * seas * 1.3) + vec3(0.03, 0.045, 0.08) / (1.0 + 150.0 * from_moon);
}

vec3 sky(vec3 direction) {
    // src/scenery/sky.cpp has the same gradient, for the light and the reflections.
    float haze = 1.0 - abs(direction.y);
    haze *= haze;
    haze *= haze;
    vec3 color = direction.y < 0.0 ? mix(view.ground.rgb, view.horizon.rgb, haze * haze * haze)
                                   : mix(view.zenith.rgb, view.horizon.rgb, haze);

    float from_sun = 1.0 - dot(direction, view.to_sky_sun.xyz);
    float glow = 0.2 / (1.0 + 25.0 * from_sun) + 0.45 / (1.0 + 900.0 * from_sun);
    float disc = clamp((2.2e-4 - from_sun) * 2e4, 0.0, 1.0) * 14.0;
    vec3 lights = view.sky_sun.rgb * (glow + disc);
#ifdef NIGHT
    lights += (moon(2.0 - from_sun, direction) + stars(direction) * step(from_sun, 1.999) * (1.0 - haze)) * view.night;
#endif

    vec2 overhead = direction.xz / (abs(direction.y) + 0.18) * 0.16 + view.cloud_drift * vec2(1.0, 0.5);
    float density = texture(picture, overhead * vec2(0.6, 1.0)).r;
    float cover = smoothstep(0.52, 0.8, density) * clamp(direction.y * 7.0, 0.0, 1.0) * 0.7;
    vec3 cloud = view.horizon.rgb * 0.7 + view.sky_sun.rgb * (glow + 0.62 - 0.45 * density);
    return mix(color, cloud, cover) + lights * (clamp(1.0 + 60.0 * direction.y, 0.0, 1.0) * (1.0 - cover));
}
#endif

void main() {
    vec3 direction = normalize(ray);
    vec3 color = min(sky(direction), 1000.0);
#if defined(PS1) && defined(HDR)
    color = to_srgb(tonemapped(color));
#elif defined(PS1)
    color = min(to_srgb(color), 1.0);
#endif
#if defined(FOG) && !defined(PLAIN)
    // The fog is a layer 30 m deep, so thin fog hides only the horizon and thick fog the whole sky.
    float fog = (30.0 / max(direction.y, 1e-4) - view.fog_start) / (view.fog_end - view.fog_start);
    color = mix(color, view.fog.rgb, clamp(fog, 0.0, 1.0));
#endif
#if defined(PS1) && defined(PLAIN)
    bool is_fog = view.fog_end < 1e14 && distance(color, view.fog.rgb) < 1e-3;  // Then it must look as fogged walls do.
    color = is_fog ? dithered(color, gl_FragCoord.xy) : quantized(color, 0.0);
#elif defined(PS1)
    color = dithered(color, gl_FragCoord.xy);
#endif
    pixel = vec4(color, 1.0);
}
