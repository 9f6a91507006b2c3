// options: {"minify": true}
// expect: uniform float x,y;
// forbid: wave
// forbid: const
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

const float THIRD = 1.0 / 3.0;

float wave(float phase, float height) {
    for (int i = 0; i < n; i++) phase = sin(phase * height) + THIRD;
    return phase;
}

void main() {
    float first = wave(v.x, x);
    float second = wave(v.y, y);
    color = vec4(first * second, first, second, 1.0);
}
