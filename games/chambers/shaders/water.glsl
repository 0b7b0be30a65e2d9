// Three crossing swells. They flatten with distance, where they would only shimmer.
void surface(inout Surface s) {
    vec2 at = s.position.xz;
    float first = sin(at.x * 1.3 + at.y * 2.1 + time * 1.1);
    float second = sin(at.x * -2.3 + at.y * 1.2 + time * 1.4 + first);
    float third = sin(at.x * 0.5 - at.y * 3.7 + time * 0.9 + second * 1.3);
    float near = min(s.to_eye.y * 5.0, 1.0);
    s.color *= 1.0 + near * (0.12 * third + 0.08 * first);
    // The sky's sheen, which grows toward the horizon. It costs less than a true reflection, and never turns white.
    float sheen = 1.0 - clamp(s.to_eye.y * 2.2 + (second + third) * 0.07 * near, 0.0, 1.0);
    s.color = mix(s.color, vec3(0.3, 0.5, 0.6), sheen * sheen * 0.7 + near * 0.3 * smoothstep(1.55, 1.9, second + third));
}
