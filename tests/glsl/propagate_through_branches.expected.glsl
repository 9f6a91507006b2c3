#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v * 3.0 + (v.x > 0.5 ? 1.0 : 3.0);
}
