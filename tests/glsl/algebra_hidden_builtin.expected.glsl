#version 330

in vec4 v;
out vec4 color;
uniform float inversesqrt;

void main() {
    float distance_1 = sin(v.z);
    color = vec4(1.0 / sqrt(abs(v.x) + 1.0), distance(v.xy, v.zw) * distance_1, distance_1, inversesqrt);
}
