#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * vec4(-8.0, 3.0, 0.0, 1.0);
}
