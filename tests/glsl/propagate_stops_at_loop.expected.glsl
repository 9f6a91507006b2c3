#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float previous = 0.0;
    color = v;
    for (int i = 0; i < n; i++) {
        color.x += previous;
        previous = 1.0;
    }
    float gain = 1.0;
    switch (n & 1) {
    case 0:
        gain = 3.0;
    case 1:
        color.y *= gain;
    }
}
