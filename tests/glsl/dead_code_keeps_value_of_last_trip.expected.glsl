#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float previous;
    color = v;
    int hoisted = n + 3;
    for (int i = 0; i < hoisted; i++) {
        if (i > 0) {
            color.x += previous;
        }
        previous = sin(float(i) + v.y);
    }
}
