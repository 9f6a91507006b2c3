#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v * x;
    bool hoisted = v.y > 0.5;
    do {
        if (hoisted) {
            break;
        }
        color.z = 1.0;
    } while (false);
}
