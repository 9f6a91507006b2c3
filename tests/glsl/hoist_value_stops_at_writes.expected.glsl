#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float a = v.x * x;
    float b = v.y * y;
    float c = v.z * x;
    color = v;
    if (v.w > 0.5) {
        a += y;
        color.xyz *= vec3(sin(a), cos(b), exp(c));
    }
    color.x += sin(a);
    for (int i = 0; i < n; i++) {
        b *= 0.5;
    }
    color.y += cos(b);
    color.z += c++ + exp(c);
}
