#version 300 es
precision highp float;

uniform mediump float m;
in vec4 v;
out vec4 color;
float k = 100000.0;

void main() {
    color = vec4(v.xy * vec2(m, k), 0.0, 1.0);
}
