#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float a = v.x;
    int i = n;
    color.x = float(i++ == i++);
    color.y = (a++ > 0.5 ? x : x) + (vec2(a++, y) * 0.0).x;
    color.zw = vec2(a, i);
}
