// ES 1.00 has no other way to write a loop that only a `break` ends.
// expect: i < 1; i += 0)
#version 100
precision highp float;
varying vec4 v;

void main() {
    gl_FragColor = v;
    for (int i = 0; i < 1; i += 0) {
        if (gl_FragColor.y > 0.5) break;
        gl_FragColor.y += 0.3;
    }
}
