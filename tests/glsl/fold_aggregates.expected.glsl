#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * vec4(0.5, 0.125, 3.0, 1.0);
}
