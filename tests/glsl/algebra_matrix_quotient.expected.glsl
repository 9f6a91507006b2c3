#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

void main() {
    mat2 quotient = mat2(v) / mat2(2.0, 4.0, 2.0, 8.0);
    color = vec4(quotient[0], quotient[1]);
}
