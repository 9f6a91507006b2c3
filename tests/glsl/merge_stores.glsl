// forbid: color.
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    color.a = y;
    color.rgb = v.xyz * x;
}
