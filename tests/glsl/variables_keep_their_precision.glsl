// options: {"minify": true}
// The mediump variable is finished, but too small for the next value.
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    mediump float small = sin(v.x * x + y) + cos(v.y * y);
    color = vec4(small, small * small, small, 1.0);
    for (int i = 0; i < n; i++) color += small;
    float large = (sin(color.x * 0.0 + v.w) + 2.0) * 100000.0;
    color = color * 0.001 + vec4(large, large * large, large, large + 1.0);
}
