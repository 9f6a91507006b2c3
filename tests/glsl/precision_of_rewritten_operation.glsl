// The constants make these highp, so they cannot become products of mediump values.
#version 300 es
precision highp float;
uniform mediump float m;
in vec4 v;
out vec4 color;

void main() {
    highp float zero = 0.0, two = 2.0;
    mediump float big = m * 1000.0 + 3000.0;
    color = v;
    if (v.y > 0.5) color.y = mix(zero, big, big);
    big = abs(big);
    if (v.z > 0.5) color.z = pow(big, two);
}
