#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * vec4(2.5, -5.0, 22.0, 1.0);
}
