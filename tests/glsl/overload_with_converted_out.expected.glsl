#version 400

uniform float x;
uniform int n;
out vec4 color;

void f(out int total) {
    total = 0;
    for (int i = 0; i < n; i++) {
        total += i * i;
        if (total > 50) {
            return;
        }
    }
}

void f_1(out float total) {
    total = 0.5;
    for (int i = 0; i < n; i++) {
        total += sin(total + x);
        if (total > 5.0) {
            return;
        }
    }
}

void main() {
    float a;
    float b;
    float c;
    float d;
    f(a);
    f_1(b);
    f_1(c);
    f(d);
    color = vec4(a, b, c, d);
}
