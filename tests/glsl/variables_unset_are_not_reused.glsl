// options: {"minify": true}
// WebGL zeroes `sum`, which a finished variable would not be.
// match: float (\w,)*\w[;,]|,\w;
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float first = sin(v.x * x + y);
    color = vec4(first, first * first, first, 1.0);
    for (int i = 0; i < n; i++) color *= first;
    float sum;
    for (int i = 0; i < n; i++) sum += color.x * float(i);
    color.w = sum;
}
