#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * 3.0 + 1.0;
}
