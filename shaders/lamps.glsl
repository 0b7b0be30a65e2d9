// Clustered lamps, as src/view/lamp_clusters.h lays them out. LAMP_TEXELS is 2, or 3 with spots, or 4 with shadows.

#ifdef LAMPS_IN_ROWS
uniform sampler2DRect lamps;
#define LAMP_TEXEL(entry, i) texelFetch(lamps, ivec2((entry & 1023) * LAMP_TEXELS + i, entry >> 10))
#else
uniform samplerBuffer lamps;
#define LAMP_TEXEL(entry, i) texelFetch(lamps, entry * LAMP_TEXELS + i)
#endif

const ivec3 CLUSTERS = ivec3(16, 9, 44);
const ivec3 WHOLE_PICTURE = ivec3(0, CLUSTERS.x, CLUSTERS.x * CLUSTERS.y);  // Its steps.

// `tile` counts clusters across and up the picture. `steps` is the entry that the first tile of the first slice would
// have, and how many there are to a row and to a slice.
int cluster_at(vec2 tile, float depth, ivec3 steps) {
    ivec2 at = ivec2(clamp(tile, vec2(0.0), vec2(CLUSTERS.xy - 1)));
    int slice = clamp((floatBitsToInt(depth) >> 21) - (126 << 2), 0, CLUSTERS.z - 1);
    return steps.x + slice * steps.z + at.y * steps.y + at.x;
}

#if LAMP_TEXELS > 3
uniform sampler2DArrayShadow lamp_shadows;

// `map` is a spot's right, or 0 for a cube, and the first layer. The constants are src/view/lamp_shadows.cpp's.
float lamp_shadow(vec4 map, vec3 beam, vec3 offset, vec3 normal) {
    const float NEAR = 0.05;
    const float CUBE_ZOOM = 0.98;
    bool is_cube = map.xyz == vec3(0.0);
    float texel = 2.0 / (LAMP_SHADOW_SIZE * (is_cube ? 1.0 : length(map.xyz)));
    offset += normal * (length(offset) * texel * 1.8);

    vec3 size = abs(offset);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : (size.y >= size.z ? 1.0 : 2.0);
    vec3 turned = axis == 0.0 ? offset : (axis == 1.0 ? offset.yzx : offset.zxy);
    vec3 on_cube = vec3(vec2(turned.y, -sign(turned.x) * turned.z) * CUBE_ZOOM, abs(turned.x));
    vec3 forward = beam * inversesqrt(max(dot(beam, beam), 1e-12));
    vec3 seen = is_cube ? on_cube : offset * mat3(map.xyz, cross(map.xyz, forward), forward);
    float layer = map.w + (is_cube ? 2.0 * axis + step(turned.x, 0.0) : 0.0);

    float depth = max(seen.z, NEAR);
    float lit = texture(lamp_shadows, vec4(seen.xy / depth * 0.5 + 0.5, layer, 1.0 - NEAR / (depth * (1.0 - texel))));
    return map.w < 0.0 ? 1.0 : lit;
}
#endif

// What one lamp gives a surface that faces it. It moves `entry` on to the cluster's next lamp, or to 0 after the last.
vec3 next_lamp(inout int entry, vec3 position, vec3 normal, out vec3 to_lamp) {
    int own = entry;
    vec4 place = LAMP_TEXEL(own, 0);
    vec4 color = LAMP_TEXEL(own, 1);
    entry = int(color.w);

    vec3 offset = position - place.xyz;
    float squared = max(dot(offset, offset), 0.01);
    float inverse = inversesqrt(squared);
    to_lamp = offset * -inverse;
    float share = squared * place.w;
    float fade = max(1.0 - share * share, 0.0);
#if LAMP_TEXELS > 2
    vec4 beam = LAMP_TEXEL(own, 2);
    fade *= clamp(beam.w - dot(beam.xyz, to_lamp), 0.0, 1.0);
#endif
    float strength = fade * fade * inverse * inverse;
#if LAMP_TEXELS > 3
    if (strength > 0.0) strength *= lamp_shadow(LAMP_TEXEL(own, 3), beam.xyz, offset, normal);
#endif
    return color.rgb * strength;
}
