#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;
uniform float weights[2];

void main() {
    color = v;
    if (n > 100) {
        color.x = weights[0] + weights[1];
    }
}
