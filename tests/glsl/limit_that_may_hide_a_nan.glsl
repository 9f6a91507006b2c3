// expect: max(magnitude, -1.0)
// expect: clamp(part, 0.0, 1.0)
// expect: min(either, 0.5)
// forbid: max(cleaned
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float magnitude = abs(x / y);
    float part = fract(v.x / y);
    float either = min(-part, abs(v.y / x));
    float cleaned = min(magnitude, 2.0);
    color.x = max(magnitude, -1.0) + max(cleaned, 0.0) * cleaned;
    color.y = clamp(part, 0.0, 1.0) * part;
    color.zw = vec2(min(either, 0.5), either);
}
