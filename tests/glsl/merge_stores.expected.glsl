#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.xyz * x, y);
}
