// options: {"minify": true, "passes": []}
// A global may not move above the constant that initializes it.
#version 100
precision highp float;
varying vec4 v;

float first = 0.5;
const float ONE = float(1);
float second = ONE;

void main() {
    second += v.z;
    gl_FragColor = vec4(first, second, v.xy);
}
