#version 330

uniform float x;
uniform int n;
in vec4 v;
out vec4 color;

void fill(out float ignored) {
    color = v;
}

void main() {
    float value = x;
    fill(value);
    if (n > 100) {
        color.x = value;
    }
}
