// Beside a mediump arm, the literal would overflow.
#version 300 es
precision highp float;
uniform mediump float m;
in vec4 v;
out vec4 color;

void main() {
    float far;
    if (v.x > 0.5) far = m; else far = 100000.0;
    color = vec4(far);
}
