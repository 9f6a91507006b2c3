// expect: f_1(
#version 400
uniform float x, y;
uniform int n;
out vec4 color;

void f(out int total) {
    total = 0;
    for (int i = 0; i < n; i++) {
        total += i * i;
        if (total > 50) return;
    }
}

void f(out float total, float unused) {
    total = 0.5;
    for (int i = 0; i < n; i++) {
        total += sin(total + x);
        if (total > 5.0) return;
    }
}

void main() {
    float a, b, c, d;
    f(a);
    f(b, x);
    f(c, y);
    f(d);
    color = vec4(a, b, c, d);
}
