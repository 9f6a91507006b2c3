// Each of these would round differently if it were regrouped.
// expect: / 3.0
// expect: + 1000000.0 - 1000000.0
// expect: * 0.1 * 0.3
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.x / 3.0, 0.0, sin(v.z * 0.1 * 0.3), 1.0);
    if (n > 100) color.y = v.y + 1000000.0 - 1000000.0;
}
