#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    color.yx = vec2(1.0, 2.0);
    if (v.z > x) {
        color.x = 3.0;
    }
}
