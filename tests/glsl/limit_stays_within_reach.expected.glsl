#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float t = clamp(v.x, 0.0, 1.0);
    float root = sqrt(t) * sqrt(v.y);
    color = vec4(max(t, 0.5), min(t * 2.0, 1.0), max(t - 0.5, 0.0) + x, max(root, 0.0) * root);
}
