// In one constructor with mediump values, the literal would overflow.
#version 300 es
precision highp float;
uniform mediump float m;
out vec4 color;

void main() {
    color.xyz = vec3(m);
    color.w = 100000.0;
}
