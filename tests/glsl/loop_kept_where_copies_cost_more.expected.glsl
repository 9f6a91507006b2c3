#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 8; i++) {
        color = sin(color.yzwx) * x + y;
    }
}
