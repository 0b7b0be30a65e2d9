uniform sampler2DArrayShadow sun_shadows;

// How much of the sun a point sees. `at` is its place in the last cascade, and `tilt` its normal on the light's axes,
// with the depth of one of that cascade's texels. `gloom` is 1 where its ambient light says that it is shut in.
float sun_shadow(vec3 at, vec3 tilt, float gloom) {
    vec2 from_middle = abs(at.xy - 0.5);
    float beyond = clamp(max(from_middle.x, from_middle.y) * 32.0 - 15.0, 0.0, 1.0);

    vec3 cascade = vec3(0.0, 0.0, 1.0);  // An offset and a scale from the last one.
    float layer = shadow_layers.y;
#if SUN_CASCADES > 1
    vec2 from_focus = abs(at.xy - view.shadow_focus);
    float reach = max(from_focus.x, from_focus.y) * (1.0 + 0.08 * grain(gl_FragCoord.xy));  // No line shows between two.
    for (int i = SUN_CASCADES - 2; i >= 0; --i) {
        bool is_within = reach < view.cascades[i].w;
        cascade = is_within ? view.cascades[i].xyz : cascade;
        layer = is_within ? shadow_layers.x + float(i) : layer;
    }
#endif

    // Looking up a little way out along the normal keeps a sloping surface from shading itself.
    const float TEXEL = 1.0 / SUN_SHADOW_SIZE;
    const float RADIUS = 0.5 + 0.5 * float(SHADOW_TAPS);
    vec2 shift = vec2(RADIUS, -0.6 * RADIUS);  // Texels along the tilt, and in depth.
#ifdef PROBE_GRIDS
    // That lets a line of light in where a wall meets a roof of no thickness. In a dark place, where it would show, the
    // lookup slides along the surface away from the sun.
    float steepness = min(dot(tilt.xy, tilt.xy), 1.0);
    shift += vec2(sqrt(1.0 - steepness), steepness) * (gloom * 10.0 * inversesqrt(max(steepness, 0.05)));
#endif
    vec2 uv = at.xy * cascade.z + cascade.xy + tilt.xy * (shift.x * TEXEL);
    float depth = min(at.z + shift.y * tilt.z / cascade.z, 1.0);  // Something may have left the level.

    float lit = 0.0;
    for (int y = 0; y < SHADOW_TAPS; ++y) {
        for (int x = 0; x < SHADOW_TAPS; ++x) {
            lit += texture(sun_shadows, vec4(uv + (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) * TEXEL, layer, depth));
        }
    }
    return max(lit / float(SHADOW_TAPS * SHADOW_TAPS), beyond);
}
