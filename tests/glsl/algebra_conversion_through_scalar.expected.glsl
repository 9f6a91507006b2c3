#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

void main() {
    ivec3 i = ivec3(abs(v.xyz) * 9.0);
    color = vec4(ivec3(uint(i)), 1.0);
}
