// Inlining it would take a flag.
// expect: firstAbove(
#version 330
uniform int n;
in vec4 v;
out vec4 color;

float firstAbove(float limit) {
    for (int i = 0; i < n; i++) {
        if (float(i) * 0.2 > limit) return float(i);
    }
    return -1.0;
}

void main() {
    color = vec4(firstAbove(v.x));
}
