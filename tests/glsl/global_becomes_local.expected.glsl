#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec4 sum = vec4(0.5);
    for (int i = 0; i < n; i++) {
        sum += sum.yzwx * v;
    }
    color = sum;
}
