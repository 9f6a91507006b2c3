#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    int i = 5;
    int hoisted = n & 1;
    for (int trips = 0; (i = trips + hoisted, i < 3); trips++) {
        color += 1.0;
    }
}
