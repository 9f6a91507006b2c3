// Only the limit that can never bite goes; the one around sqrt hides a NaN.
// forbid: clamp
// expect: max(sqrt(
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = vec4(clamp(fract(v.x), 0.0, 1.0), max(sqrt(abs(v.y)), 0.0), min(abs(v.z), 0.5), 1.0);
}
