#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float sum = 0.0;
    for (int i = 0; i < n; i++) {
        sum += sin(sum + v.x);
    }
    color = vec4(sum, v.yzw);
}
