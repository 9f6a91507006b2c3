#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    vec2 point = v.xy * y;
    float a = sin(point.x * x);
    if (a > 0.3) point.y += 1.0;
    float b = sin(point.y * x);
    color = vec4(a * a, b, a, b + 1.0);
}
