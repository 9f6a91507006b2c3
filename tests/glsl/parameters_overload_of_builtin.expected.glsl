#version 100
precision highp float;

uniform float x;
varying vec4 v;

float fract_1(float value) {
    return value - floor(value * x);
}

void main() {
    gl_FragColor = vec4(fract_1(v.x), fract_1(v.y), 0.0, 1.0);
}
