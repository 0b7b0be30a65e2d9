// Diamond leading, with a slow pulse that climbs it.
void surface(inout Surface s) {
    vec2 cell = abs(fract(vec2(s.local.x * 1.5 + s.local.y, s.local.x * 1.5 - s.local.y) * 1.2) - 0.5);
    float lead = smoothstep(0.44, 0.49, max(cell.x, cell.y));
    s.alpha = 0.12 + lead * (0.3 + 0.15 * sin(s.local.y * 2.0 - time * 2.0));
}
