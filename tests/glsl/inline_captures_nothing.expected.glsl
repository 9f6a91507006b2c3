#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float x_1 = sin(v.x);
    color = vec4(x_1 * x, x_1, x_1 * x_1, 1.0);
}
