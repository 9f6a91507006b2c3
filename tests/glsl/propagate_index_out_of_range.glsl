// An index out of range is a compile error once it is a constant, even where it never runs.
#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

uniform float weights[2];

void main() {
    color = v;
    int before = -1, after = 2;
    if (n > 100) color.x = weights[before] + weights[after];
}
