#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(x < v.x ? v.z : 0.0, y < v.y ? v.w : 0.0, v.x < x ? sin(exp(v.z * y) + x) : 0.0, v.y < x ? sin(exp(v.w * y) + x) : 0.0);
}
