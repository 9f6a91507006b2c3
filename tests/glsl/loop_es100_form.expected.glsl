#version 100
precision highp float;

uniform int n;
varying vec4 v;
uniform vec4 taps[31];

void main() {
    gl_FragColor = v;
    for (int i = 0; i < 30; i++) {
        if (i >= n) {
            break;
        }
        gl_FragColor += taps[i + 1] * float(i + 1) + float(i + 1);
    }
    for (int j = 0; j < 30; j++) {
        if (gl_FragColor.x > 1.0) {
            return;
        }
        gl_FragColor.x += 0.3;
    }
}
