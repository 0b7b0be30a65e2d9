// What every game's shader can use. docs/effects.md is the reference for it.

float time;
vec3 inputs;
#ifdef PS1
const bool ps1 = true;
#else
const bool ps1 = false;
#endif

float random(vec3 at) {
    uvec3 bits = floatBitsToUint(at + 0.37);
    uint mixed = (bits.x ^ (bits.x >> 15)) * 0x9e3779b1u + (bits.y ^ (bits.y >> 15)) * 0x85ebca77u + (bits.z ^ (bits.z >> 15)) * 0xc2b2ae3du;
    mixed = (mixed ^ (mixed >> 16)) * 0x7feb352du;
    mixed = (mixed ^ (mixed >> 15)) * 0x846ca68bu;
    return float(int(mixed >> 8)) / 16777216.0;
}

float noise(vec3 at) {
    vec3 cell = floor(at);
    vec3 share = smoothstep(0.0, 1.0, at - cell);
    vec4 near = vec4(random(cell), random(cell + vec3(1, 0, 0)), random(cell + vec3(0, 1, 0)), random(cell + vec3(1, 1, 0)));
    cell.z += 1.0;
    vec4 far = vec4(random(cell), random(cell + vec3(1, 0, 0)), random(cell + vec3(0, 1, 0)), random(cell + vec3(1, 1, 0)));
    vec4 square = mix(near, far, share.z);
    vec2 edge = mix(square.xy, square.zw, share.y);
    return mix(edge.x, edge.y, share.x);
}
