#version 330

uniform int n;
in vec4 v;
out vec4 color;

float firstAbove() {
    for (int i = 0; i < n; i++) {
        float value = float(i);
        if (value * 0.2 > v.x) {
            return value;
        }
    }
    return -1.0;
}

void main() {
    color = vec4(firstAbove());
}
