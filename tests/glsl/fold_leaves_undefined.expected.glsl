#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = n > 100 ? vec4(sqrt(-1.0), pow(-2.0, 3.0), -7 % 3, 1 << 32) : v;
}
