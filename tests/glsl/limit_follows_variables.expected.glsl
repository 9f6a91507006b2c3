#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float rough = min(max(x, 0.25) + length(v), 1.0);
    float t = clamp(v.x, 0.0, 1.0);
    color = vec4(rough, rough, t * rough, 1.0 - t) * (t + rough);
}
