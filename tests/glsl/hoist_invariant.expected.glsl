#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    float hoisted = sin(x * y);
    for (int i = 0; i < n; i++) {
        color = color.yzwx * hoisted;
    }
}
