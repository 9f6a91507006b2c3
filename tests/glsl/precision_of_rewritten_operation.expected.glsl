#version 300 es
precision highp float;

uniform mediump float m;
in vec4 v;
out vec4 color;
float k = 0.0;
float k_1 = 2.0;

void main() {
    mediump float big = m * 1000.0 + 3000.0;
    color = v;
    if (v.y > 0.5) {
        color.y = mix(k, big, big);
    }
    if (v.z > 0.5) {
        color.z = pow(abs(big), k_1);
    }
}
