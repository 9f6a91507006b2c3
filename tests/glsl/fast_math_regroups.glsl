// options: {"fast_math": true}
// expect: 15.0
// expect: mix(
// expect: (view * v)
// forbid: /
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

uniform mat4 projection, view;

void main() {
    color = projection * view * v;
    color.x += 3.0 * v.x * 5.0;
    if (v.w > 0.5) color.y = v.y / 10.0;
    if (v.z > 0.5) color.z = x + (y - x) * v.z;
}
