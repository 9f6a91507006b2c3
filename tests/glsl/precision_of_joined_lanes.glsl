// In one constructor with a mediump value, the literal would overflow.
#version 300 es
precision highp float;
uniform mediump float m;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(vec2(v.x * m, v.y * 100000.0), 0.0, 1.0);
}
