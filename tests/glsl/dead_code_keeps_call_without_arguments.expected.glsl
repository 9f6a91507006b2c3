#version 300 es
precision highp float;

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4((v.xyz * x + y) * (1.0 - x), 1.0);
}
