#version 330

uniform float x;
uniform int n;
in vec4 v;
out vec4 color;

vec4 spun(vec4 start) {
    for (int i = 0; i < n; i++) {
        start = sin(start.yzwx);
    }
    return start;
}

void main() {
    color = spun(v) + spun(v * x);
}
