#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void swap(inout float a, inout float b) {
    float kept = a;
    a = b;
    b = kept;
}

void main() {
    float values[3] = float[3](x, y, v.x);
    int i = 0;
    swap(values[i++], values[i++]);
    color = vec4(values[0], values[1], values[2], i);
}
