// Finds edges by their contrast and blurs along them, after Lottes's FXAA. The picture's alpha is its brightness.

uniform sampler2D picture;

in vec2 screen;
flat in vec2 texel;
out vec4 pixel;

vec4 tap(vec2 texels) {
    return texture(picture, screen * 0.5 + 0.5 + texels * texel);
}

void main() {
    vec4 middle = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    vec4 corners = vec4(tap(vec2(-0.5, -0.5)).a, tap(vec2(0.5, -0.5)).a, tap(vec2(-0.5, 0.5)).a, tap(vec2(0.5, 0.5)).a);
    float least = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), middle.a);
    float most = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), middle.a);

    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    along *= inversesqrt(max(dot(along, along), 1e-9));
    // The nearer an edge is to level or upright, the longer its steps, and the farther along it the blur reaches.
    float reach = clamp(0.2 / max(min(abs(along.x), abs(along.y)), 1e-3), 0.6, 2.5);
    vec4 blurred = (tap(along * reach) + tap(along * -reach)) * 0.35 + middle * 0.3;

    bool is_edge = most - least > max(0.055, most * 0.13) && blurred.a >= least && blurred.a <= most;
    pixel = vec4(is_edge ? blurred.rgb : middle.rgb, 1.0);
}
