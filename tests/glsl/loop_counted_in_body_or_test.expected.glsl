#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = (v + x) * (3.0 - y) * (5.0 - y);
    if (!(color.x > y)) {
        color = color.yzwx + 4.0;
    }
    if (!(color.x > y)) {
        color = color.yzwx + 3.0;
    }
    color.xw += vec2(1.0, 2.0);
}
