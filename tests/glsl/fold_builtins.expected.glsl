#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * vec4(1.0, 1.0, 0.15625, 10.0);
}
