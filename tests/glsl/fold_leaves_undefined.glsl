// What the specification leaves undefined is the driver's to decide.
// expect: sqrt(-1.0)
// expect: pow(-2.0, 3.0)
// expect: -7 % 3
// expect: 1 << 32
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (n > 100) color = vec4(sqrt(-1.0), pow(-2.0, 3.0), -7 % 3, 1 << 32);
}
