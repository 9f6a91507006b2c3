#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v * x;
    if (!(v.y > 0.5)) {
        color.z = 1.0;
    }
}
