// The modern look.
#define LINK in
#include "blocks.glsl"
#include "color.glsl"
#include "ambient.glsl"
#include "maps.glsl"
#include "surface_link.glsl"
#ifdef LAMP_TEXELS
#include "lamps.glsl"
#endif
#ifdef SUN_CASCADES
#include "sun_shadow.glsl"
#endif
#ifdef GAME_SHADER
#include "game_material.glsl"
#endif

uniform samplerCube reflections;

out vec4 pixel;

struct Point {
    vec3 normal;
    vec3 to_eye;
    float shininess;
    vec3 diffuse;  // The light that has arrived so far.
    vec3 specular;
};

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-12));
}

// Blinn-Phong, scaled so that a tighter highlight is brighter and the whole gives back no more than arrives.
void receive(inout Point point, vec3 light, vec3 to_light) {
    light *= max(dot(point.normal, to_light), 0.0);
    point.diffuse += light;
#ifdef GLOSSY
    float nearness = max(dot(point.normal, unit(to_light + point.to_eye)), 1e-6);
    point.specular += light * (pow(nearness, point.shininess) * (point.shininess * 0.125 + 1.0));
#endif
}

void receive_sun_and_lamps(inout Point point, vec3 face, float side, vec3 ambient) {
    vec3 sun = view.sun.rgb;
#ifdef SUN_CASCADES
    sun *= sun_shadow(light_position, light_tilt * vec3(side, side, 1.0), clamp(1.5 - 30.0 * ambient.g / max(sun.g, 1e-6), 0.0, 1.0));
#endif
#ifdef NORMAL_MAP
    sun *= clamp(dot(face, view.to_sun.xyz) * 10.0, 0.0, 1.0);  // A bump cannot catch light from behind its wall.
#endif
    receive(point, sun, view.to_sun.xyz);

#ifdef LAMP_TEXELS
    int entry = cluster_at(gl_FragCoord.xy * view.clusters_per_pixel, 1.0 / gl_FragCoord.w, cluster_steps);
    do {
        vec3 to_lamp;
        vec3 light = next_lamp(entry, position, face, to_lamp);
        receive(point, light, to_lamp);
    } while (entry > 0);
#endif
#ifdef HEADLAMP
    float facing = 0.35 + 0.65 * max(dot(point.normal, unit(point.to_eye + vec3(0.2, 0.4, 0.1))), 0.0);
    point.diffuse += vec3(1.0, 0.86, 0.68) * (view.headlamp * facing / (1.3 + 0.03 * dot(position, position)));
#endif
}

// The sky where it can be seen, and elsewhere the light that comes from that way.
vec3 reflection(Point point, Ambience ambience, float roughness) {
    vec3 direction = reflect(-point.to_eye, point.normal);
    vec3 sky = textureLod(reflections, direction, roughness * 4.0).rgb;
#ifdef PROBE_GRIDS
    vec3 nearby = ambient_toward(ambience, direction);
    float share = brightness(nearby) / max(brightness(ambient_toward(open_ambience(), direction)), 1e-6);
    return mix(nearby, sky * view.exposure * min(share, 1.0), smoothstep(0.15, 0.6, share));
#else
    return sky;
#endif
}

// Light is looked up a little toward the eye, which for a portal's view is inside the exit's wall.
vec3 clear_of_exit(vec3 at) {
#ifdef PORTALS
    at += exit_plane.xyz * max(0.1 - dot(exit_plane, vec4(at, 1.0)), 0.0);
#endif
    return at;
}

vec3 lit(vec3 albedo, vec3 finish, vec3 face, Point point, float side) {
#ifdef PROBE_GRIDS
    Ambience ambience = measured_ambience(clear_of_exit(position), face + point.to_eye * 1.5);
    vec3 ambient = ambient_toward(ambience, point.normal) * finish.r;
#else
    Ambience ambience = open_ambience();
    vec3 ambient = view.from_above.rgb * finish.r;
#endif
#if defined(ROUGHNESS_MAP) || defined(GAME_SHADER)
    point.shininess = shininess_of(finish.g);
#endif
    receive_sun_and_lamps(point, face, side, ambience.mean);

#ifdef GLOSSY
    float gloss = 0.04 * material.specular;
    vec3 reflectance = mix(vec3(gloss), albedo, finish.b);
    vec3 mirrored = reflectance * ambient;
#ifdef REFLECTIVE
    float grazing = pow(clamp(1.0 - dot(point.normal, point.to_eye), 1e-6, 1.0), 5.0) * (1.0 - finish.g) * (1.0 - finish.g);
    mirrored = mix(reflectance, vec3(1.0), grazing) * reflection(point, ambience, finish.g) * finish.r;
    ambient *= 1.0 - grazing;
#endif
    return albedo * ((1.0 - finish.b) * (1.0 - gloss)) * (point.diffuse + ambient) + reflectance * point.specular + mirrored;
#else
    return albedo * (point.diffuse + ambient);
#endif
}

void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 face = unit(normal) * side;
    Point point = Point(face, unit(-position), shininess, vec3(0.0), vec3(0.0));
    vec3 along = unit(tangent.xyz - face * dot(face, tangent.xyz));
    mat3 frame = mat3(along, cross(face, along) * (tangent.w < 0.0 ? -side : side), face);

    vec4 shifted = uvs;
#ifdef HEIGHT_MAP
    shifted += parallax_shift(uvs.HEIGHT_MAP, point.to_eye * frame).xyxy;
#endif
    pixel = base_color(uvs, shifted) * tint;
#ifdef NORMAL_MAP
    vec3 bump = READ(normal_map, NORMAL_MAP).xyz * 2.0 - 1.0;
    point.normal = unit(frame * vec3(bump.xy * (material.normal_scale * side), bump.z));
#endif
    vec3 finish = finish_of(uvs, shifted);
    vec3 glow = material.emission.rgb * glow_color(uvs, shifted);
#ifdef GAME_SHADER
    Surface surface = run_game_surface(vec4(as_written(pixel.rgb), pixel.a), as_written(tint.rgb), as_written(glow),
                                       point.normal, finish.gb, shifted.xy, position, on_model);
    pixel = vec4(as_light(surface.color), clamp(surface.alpha, 0.0, 1.0));
    glow = as_light(surface.emission);
    finish.gb = clamp(vec2(surface.roughness, surface.metalness), 0.0, 1.0);
    point.normal = unit(surface.normal);
#endif
#ifdef LIT
    pixel.rgb = lit(pixel.rgb, finish, face, point, side);
#endif
#ifdef EMISSIVE
    pixel.rgb += glow;
#endif
#ifdef FOG
    float fog = clamp((length(position) - view.fog_start) / (view.fog_end - view.fog_start), 0.0, 1.0);
    pixel.rgb = mix(pixel.rgb, view.fog.rgb * material.covers, fog);
#endif

#ifdef MASKED
    if (pixel.a < material.alpha_cutoff) discard;
#endif
#ifndef BLENDED
    pixel.a = 1.0;
#endif
    pixel.rgb = min(pixel.rgb, 1000.0);  // A half float would overflow, and bloom would spread that.
}
