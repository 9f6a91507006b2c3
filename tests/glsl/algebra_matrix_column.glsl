// A vector on the left picks a row, and two weights need two columns.
// expect: view[3]
// expect: wide[1] * 2.0
// expect: vec4(0.0, 1.0, 0.0, 0.0) * view
// expect: view * vec4(1.0, 0.0, 0.0, 1.0)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform mat4 view;
uniform mat2x4 wide;

void main() {
    color = view * vec4(0.0, 0.0, 0.0, 1.0) * (wide * vec2(0.0, -2.0));
    color += vec4(0.0, 1.0, 0.0, 0.0) * view + view * vec4(1.0, 0.0, 0.0, 1.0);
}
