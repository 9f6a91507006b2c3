#version 330

in vec4 v;
out vec4 color;

void main() {
    float value = abs(v.x);
    color = v * (value * value);
}
