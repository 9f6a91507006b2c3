#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    bool near = v.x > 0.5;
    color = vec4(near && v.y > 0.5, near, n >= 2, true);
}
