// A colour, times a texture, cut to a rounded rectangle. The result is premultiplied.
noperspective in vec4 color;
out vec4 pixel;

#ifdef SHAPED
uniform sampler2D picture;
noperspective in vec4 local_and_uv;
flat in vec4 shape;  // Half the size, the ring's width, and one over the softness.
flat in vec4 radii;

float coverage(vec2 local) {
    vec2 sides = local.y < 0.0 ? radii.xy : radii.wz;
    float radius = local.x < 0.0 ? sides.x : sides.y;
    vec2 beyond = abs(local) - shape.xy + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    vec2 within = smoothstep(0.0, 1.0, 0.5 - vec2(outside, outside + shape.z) * shape.w);
    return within.x - within.y;
}
#endif

void main() {
    pixel = color;
#ifdef SHAPED
    vec4 texel = texture(picture, local_and_uv.zw);
    pixel *= (local_and_uv.z < -1e8 ? vec4(1.0) : texel) * coverage(local_and_uv.xy);
#endif
}
