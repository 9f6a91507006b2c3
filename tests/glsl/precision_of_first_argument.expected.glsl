#version 310 es
precision mediump float;

in vec4 v;
out vec4 color;
highp uint k = 3735928559u;

void main() {
    int offset = int(abs(v.x) * 4.0) & 7;
    highp int wide = -offset;
    color = vec4(float(bitfieldExtract(k, offset, 24) >> 16) / 255.0, vec3(bitfieldExtract(wide, 20, 4)));
}
