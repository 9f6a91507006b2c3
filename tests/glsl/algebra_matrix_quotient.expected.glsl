#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

void main() {
    mat2 quotient = mat2(v) * mat2(0.5, 0.25, 0.5, 0.125);
    color = vec4(quotient[0], quotient[1]);
}
