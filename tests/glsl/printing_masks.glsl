// expect: 0x55555555u
// expect: 0xff00ff00u
// expect: 1664525u
// expect: 1000000u
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    uint bits = uint(n + 9) * 1664525u + 1000000u;
    color = vec4(bits & 1431655765u, bits & 4278255360u, 0.0, 1.0) * 1e-9;
}
