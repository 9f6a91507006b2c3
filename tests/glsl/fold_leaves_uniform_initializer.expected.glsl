#version 330

in vec4 v;
out vec4 color;
uniform float gain = 2.0;

void main() {
    color = gain > 1.0 ? v * gain : -v;
}
