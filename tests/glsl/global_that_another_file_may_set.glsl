// expect: unset * x
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float unset;

void main() {
    color = v * (1.0 - unset * x);
}
