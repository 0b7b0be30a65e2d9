// Lit from within: brighter toward the tips and on the facets that face the eye, with a slow pulse.
void surface(inout Surface s) {
    vec3 hue = s.tint / max(s.tint.r, max(s.tint.g, s.tint.b));
    float facing = abs(dot(s.normal, s.to_eye));
    float pulse = 0.9 + 0.15 * sin(time * 1.3 + s.position.y * 0.7);
    s.color = 0.25 * hue;
    s.emission = hue * pulse * (0.3 + pow(facing, 4.0) * (1.2 + min(1.4 * length(s.local), 4.0)));
}
