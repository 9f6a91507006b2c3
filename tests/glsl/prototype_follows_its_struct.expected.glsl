#version 330

uniform float x;
uniform float y;
out vec4 color;
float doubled();
float first = doubled();
struct Pair {
    float a;
    float b;
};
Pair made();
Pair second = made();

float doubled() {
    return x * 2.0;
}

Pair made() {
    return Pair(x, y);
}

void main() {
    color = vec4(first, second.a, second.b, 1.0);
}
