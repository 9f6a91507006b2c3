// expect: hoisted
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < n; i++) color = color.yzwx * sin(x * y);
}
