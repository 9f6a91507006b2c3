// options: {"minify": true}
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void bump(inout float value) {
    for (int i = 0; i < n; i++) value += 0.25;
}

void main() {
    color = v;
    // An operand changes between the uses: in a store, in an arm, and in a call.
    float a = sin(x), b = a * y;
    a = cos(a + b);
    color.x += a * b;
    float c = a + y;
    if (v.x > 0.5) { color.y += c; a *= a; }
    color.z += c * a;
    float d = a - x;
    color.w += d;
    bump(a);
    color.x += d * a;
    bump(color.y);
    // The variable itself changes in an arm.
    float e = a * x;
    color.y += e;
    if (v.y > 0.5) e = 2.0;
    color.z *= e;
    // The value is read after a `break`, and by the next trip.
    float f = 0.0, g = 1.0;
    for (int i = 0; i < n; i++) {
        color.w += g;
        f = a + y;
        color.x += f * f;
        if (color.x > 1.5) break;
        f = 0.5;
        g = a * x;
        color.y += g * g;
        a += 0.125;
    }
    color.z += f;
}
