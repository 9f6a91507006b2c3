#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * 24.5 + 6.0;
}
