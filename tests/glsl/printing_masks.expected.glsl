#version 330

uniform int n;
out vec4 color;

void main() {
    color = vec4(uint(n + 9) * 1664525u + 1000000u & uvec2(0x55555555u, 0xff00ff00u), 0.0, 1.0) * 1.0e-9;
}
