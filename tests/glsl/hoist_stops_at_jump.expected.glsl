#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < n; i++) {
        if (color.x > 0.2) {
            break;
        }
        color += sin(x * y);
    }
}
