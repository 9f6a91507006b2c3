#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

varying vec4 v;

void main() {
    gl_FragColor = v * 5.0;
}
