// Dark corners and a little grain. As Ada comes near, inputs.x rises to 1, and the picture swims and drains to red.
vec3 post(vec2 uv) {
    float dread = inputs.x, edge = smoothstep(0.25, 0.8, distance(uv, vec2(0.5)));
    vec3 color = picture(uv + vec2(0.012 * dread * edge * sin(uv.y * 60.0 + time * 9.0), 0.0));
    color = mix(color, dot(color, vec3(0.4, 0.5, 0.1)) * vec3(1.3, 0.7, 0.65), dread * edge);
    color += (random(vec3(floor(uv * size), floor(time * 15.0))) - 0.5) * (0.015 + 0.07 * dread);
    return color * (1.0 - edge * (0.4 + 0.35 * dread));
}
