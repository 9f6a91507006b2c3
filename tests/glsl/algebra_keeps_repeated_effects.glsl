// Operands that are spelled alike are different values if they count.
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float a = v.x;
    int i = n;
    color.x = float(i++ == i++ + 0 * n);
    color.y = (a++ > 0.5 ? x : x) + (vec2(a++, y) * mat2(0.0)).x;
    color.zw = vec2(a, i);
}
