// match: highp uint k = 
// expect: bitfieldExtract(k,
// expect: bitfieldExtract(wide,
#version 310 es
precision mediump float;
in vec4 v;
out vec4 color;

void main() {
    highp uint bits = 0xdeadbeefu;
    int offset = int(abs(v.x) * 4.0) & 7;
    highp int wide = -offset;
    color.x = float(bitfieldExtract(bits, offset, 24) >> 16) / 255.0;
    color.yzw = vec3(bitfieldExtract(wide, 20, 4));
}
