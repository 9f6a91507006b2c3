#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float previous;
    color = v;
    for (int i = 0; i < n + 3; i++) {
        if (i > 0) color.x += previous;
        previous = sin(float(i) + v.y);
    }
}
