uniform sampler2DArrayShadow sun_shadows;

// How much of the sun a point sees. `at` and `tilt` are its position and its normal on the light's axes, and
// `gloom` is 1 where its ambient light says that it is shut in.
float sun_shadow(vec3 at, vec2 tilt, float gloom) {
    float reach = max(abs(at.x), abs(at.y));
    float blurred = reach * (1.0 + 0.08 * grain(gl_FragCoord.xy));  // So that no line shows between two cascades.
    vec4 cascade = view.cascades[SUN_CASCADES - 1];
    float beyond = clamp(reach / cascade.w * 8.0 - 7.0, 0.0, 1.0);
    float layer = float(SUN_CASCADES - 1);
    for (int i = SUN_CASCADES - 2; i >= 0; --i) {
        bool is_within = blurred < view.cascades[i].w;
        cascade = is_within ? view.cascades[i] : cascade;
        layer = is_within ? float(i) : layer;
    }

    // Looking up a little way out along the normal keeps a sloping surface from shading itself.
    const float TEXEL = 1.0 / SUN_SHADOW_SIZE;
    const float RADIUS = 0.5 + 0.5 * float(SHADOW_TAPS);
    vec2 uv = (at.xy - cascade.xy) * cascade.z + 0.5 + tilt * (RADIUS * TEXEL);
    float depth = at.z - 0.6 * RADIUS * TEXEL * view.to_light[3].w / cascade.z;
#ifdef PROBE_GRIDS
    // That lets a line of light in where a wall meets a roof of no thickness. In a dark place, where it would show, the
    // lookup slides along the surface away from the sun.
    float steepness = min(dot(tilt, tilt), 1.0);
    float slide = gloom * 10.0 * TEXEL * inversesqrt(max(steepness, 0.05));
    uv += tilt * (sqrt(1.0 - steepness) * slide);
    depth += steepness * slide * view.to_light[3].w / cascade.z;
#endif
    float lit = 0.0;
    for (int i = 0; i < SHADOW_TAPS * SHADOW_TAPS; ++i) {
        vec2 tap = vec2(i % SHADOW_TAPS, i / SHADOW_TAPS) - 0.5 * float(SHADOW_TAPS - 1);
        lit += texture(sun_shadows, vec4(uv + tap * TEXEL, layer, depth));
    }
    return max(lit / float(SHADOW_TAPS * SHADOW_TAPS), beyond);
}
