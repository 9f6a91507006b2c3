#version 300 es
precision highp float;

in vec4 v;
out vec4 color;
uniform mediump vec2 at;

void main() {
    color = at.x >= 0.0 && at.x <= 1.0 && at.y >= 0.0 && at.y <= 1.0 ? -v : v;
}
