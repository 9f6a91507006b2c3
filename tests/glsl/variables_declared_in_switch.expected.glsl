#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    float gain;
    switch (n & 3) {
    case 0:
    case 1:
        gain = sin(v.x);
        color.xy *= vec2(gain, gain + 1.0);
        break;
    default:
        break;
    }
}
