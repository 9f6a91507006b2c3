#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (n > 3 && x >= 1.0) {
        color = v + y;
        color *= color;
        if (n > 4) {
            color += 1.0;
        }
        if (x > 1.0) {
            color *= 3.0;
        }
    }
    if (y < 2.0) {
        color.x += 1.0;
    } else if (y >= 2.0) {
        color.y += 1.0;
    }
}
