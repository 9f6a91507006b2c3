#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    vec2 a_b = sin(v.xy * x);
    color = vec4(a_b.x * a_b.x, a_b.yx, a_b.y + 1.0);
}
