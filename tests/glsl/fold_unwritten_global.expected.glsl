#version 330

uniform float x;
in vec4 v;
out vec4 color;
float gain = 1.0;

void brighten() {
    gain += x * 2.0;
}

void main() {
    brighten();
    color = v * gain;
}
