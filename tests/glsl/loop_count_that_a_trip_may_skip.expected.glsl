#version 330

uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 3;) {
        color += 1.0;
        if (color.x < 4.0) {
            continue;
        }
        i++;
    }
    int stride = 1;
    for (int j = 0; j < 4;) {
        j += stride;
        if (color.y > y) {
            stride = 2;
        }
        color *= 0.5;
    }
}
