// expect: max(v, 0.0)
// expect: clamp(x, 0.0, 1.0)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = max(vec4(0.0), v) * min(1.0, max(0.0, x));
}
