#version 300 es
precision highp float;

uniform mediump float m;
in vec4 v;
out vec4 color;

void main() {
    float depth = m;
    color = vec4(v.x > 0.5 ? 100000.0 : depth);
}
