// forbid: clamp(rough
// forbid: max(rough
// forbid: abs(
// forbid: min(1.0 - t
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float rough = min(max(x, 0.25) + length(v), 1.0);
    float t = clamp(v.x, 0.0, 1.0);
    color = vec4(max(rough, 0.25), clamp(rough, 0.0, 1.0), abs(t * rough), min(1.0 - t, 1.0));
    color *= t + rough;
}
