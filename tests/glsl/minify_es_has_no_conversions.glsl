// options: {"minify": true}
// expect: *2.
// expect: ,1.)
#version 100
precision highp float;
varying vec4 v;

void main() {
    gl_FragColor = vec4(v.xy * 2.0, min(v.z, 1.0), 1.0);
}
