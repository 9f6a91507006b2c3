#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    int tests = n;
    color = v;
    for (int i = 5; (tests++, i < 3); i++) {
        color = sin(color);
    }
    color.x = float(tests);
}
