#version 300 es
precision highp float;

uniform mediump float m;
out vec4 color;
float k = 100000.0;

void main() {
    color = vec4(vec3(m), k);
}
