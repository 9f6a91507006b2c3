#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color.xyz = vec3(x - (y - v.x), v.y / (x * x + 1.0) / (y * y + 1.0), (v.x > 0.5 ? x : y) * (v.z - 0.1));
    color.w = float((n & 3) == 1 || n > 2 && (n ^ 1) < 6) + 0.33333334;
}
