#version 330

in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.x * 2.0 + v.y, 5, v.zw);
}
