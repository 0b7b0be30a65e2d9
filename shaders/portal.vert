// A portal's outline, which is already on the screen.
layout(location = 0) in vec3 corner;

invariant gl_Position;  // Its depth is laid down in one draw and looked for in another.

void main() {
    gl_Position = vec4(corner, 1.0);
}
