#version 100
precision highp float;

uniform float x;
varying vec4 v;

float fract(float value) {
    return value - floor(value * x);
}

void main() {
    gl_FragColor = vec4(fract(v.x), fract(v.y), 0.0, 1.0);
}
