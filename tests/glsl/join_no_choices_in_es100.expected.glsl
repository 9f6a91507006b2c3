#version 100
precision highp float;

uniform float x;
varying vec4 v;

void main() {
    gl_FragColor = vec4(v.x < x ? v.z : 0.0, v.y < x ? v.w : 0.0, 0.0, 1.0);
}
