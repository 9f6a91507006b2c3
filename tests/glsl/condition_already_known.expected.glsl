#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float level = v.x * x;
    color = v;
    if (level > 0.25) {
        color.x = 2.0;
        if (level - 0.5 > 0.25) {
            color.y = 3.0;
        }
    }
}
