// expect: GL_FRAGMENT_PRECISION_HIGH
// expect: mediump
// forbid: 2.0
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec4 v;

void main() {
    gl_FragColor = v * (2.0 + 3.0);
}
