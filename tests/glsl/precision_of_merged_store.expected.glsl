#version 300 es
precision highp float;

uniform mediump float m;
out vec4 color;

void main() {
    color = vec4(vec3(m), 100000.0);
}
