#version 110

attribute vec4 position;
varying float fog;

void main() {
    fog = 0.0;
    gl_Position = position;
}
