// A declaration under one label is in scope under the next.
#version 300 es
precision highp float;
uniform float x;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    switch (n & 3) {
    case 0:
        float gain;
    case 1:
        gain = sin(v.x);
        color.xy *= vec2(gain, gain + 1.0);
        break;
    default:
        float unread = x;
    }
}
