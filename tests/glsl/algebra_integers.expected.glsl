#version 330

in vec4 v;
out vec4 color;

void main() {
    int i = int(v.x * 20.0) - 9;
    color = vec4(i / 2 * 2, -(i / 4), i - 2, max(abs(i * 1073741824), 0) >> 30);
}
