// The header keeps the form of ES 1.00, and an index stays an expression of the counter.
// expect: for (int i = 0; i < 30; i++)
// expect: taps[i + 1]
// expect: for (int j = 0; j < 30; j++)
#version 100
precision highp float;
uniform int n;
varying vec4 v;

uniform vec4 taps[31];
const int COUNT = 30;

void main() {
    gl_FragColor = v;
    for (int i = 0; i < COUNT; i++) {
        if (i >= n) break;
        gl_FragColor += taps[i + 1] * float(i + 1) + float(i + 1);
    }
    for (int j = 0; j < COUNT; j++) {
        if (gl_FragColor.x > 1.0) return;
        gl_FragColor.x += 0.3;
    }
}
