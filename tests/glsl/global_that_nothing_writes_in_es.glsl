// An ES stage is one file, so no other can initialize it. WebGL makes it zero.
// forbid: unset
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float unset;

void main() {
    color = v * (1.0 - unset * x);
}
