#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    float magnitude = abs(x / y);
    float part = fract(v.x / y);
    float either = min(-part, abs(v.y / x));
    float cleaned = min(magnitude, 2.0);
    color = vec4(max(magnitude, -1.0) + cleaned * cleaned, clamp(part, 0.0, 1.0) * part, min(either, 0.5), either);
}
