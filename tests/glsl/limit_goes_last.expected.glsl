#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = max(v, 0.0) * clamp(x, 0.0, 1.0);
}
