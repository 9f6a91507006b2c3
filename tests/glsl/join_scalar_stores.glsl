// expect: sin(v.xy * x)
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float a = sin(v.x * x), b = sin(v.y * x);
    color = vec4(a * a, b, a, b + 1.0);
}
