// options: {"fast_math": true}
// expect: x * (y + v.w)
// expect: dot(
// expect: v.x < y
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(x * y + x * v.w);
    if (v.x - y < 0.0) color.y = v.x * 0.2 + v.y * 0.7 + v.z * 0.1;
    if (v.z * -2.0 < -1.0) color.z = (v.w + 1.0) * 0.5 + 2.0;
}
