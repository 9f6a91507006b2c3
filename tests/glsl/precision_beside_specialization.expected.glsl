#version 310 es
precision mediump float;

layout(constant_id = 0) const float SCALE = 1.5;
layout(location = 0) out vec4 color;
layout(constant_id = 1) const int COUNT = 2;
const highp int k = 70000;
const highp int reach = k * COUNT;
const highp float k_1 = 3000.25;

void main() {
    color = vec4(fract(k_1 * SCALE), k * gl_MaxDrawBuffers > 100000, reach, 1.0);
}
