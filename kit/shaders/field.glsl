// Threads that hang like a bead curtain, with light running down them.
void surface(inout Surface s) {
    float across = s.local.x * 9.0;
    float thread = smoothstep(0.04, 0.25, abs(fract(across + 0.5) - 0.5));
    float drip = fract(s.local.y * 0.4 + time * 0.45 + fract(floor(across + 0.5) * 0.618) * 3.0);
    s.alpha = 0.07 + (1.0 - thread) * 0.7 * (1.0 - drip) * (1.0 - drip) * (1.0 - drip);
}
