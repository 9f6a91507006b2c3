#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = v.x < y ? v : sin(v);
    if (x != x) {
        discard;
    }
}
