// expect: 8.0 - v.x * 7.0
// expect: y - 2.0 * v.y * x
// expect: x + v.z * y * 3.0
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color.x = sin(v.x * -7.0 + 8.0);
    color.y = cos(-2.0 * v.y * x + y);
    color.z = exp(x - v.z * y * -3.0);
    color.w = 1.0;
}
