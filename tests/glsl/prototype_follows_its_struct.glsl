// match: (?s)struct Pair.*Pair made\(\);
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float doubled() { return x * 2.0; }
float first = doubled();
struct Pair { float a, b; };
Pair made() { return Pair(x, y); }
Pair second = made();

void main() {
    color = vec4(first, second.a, second.b, 1.0);
}
