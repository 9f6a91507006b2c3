// expect:     vec4 sum
#version 330
uniform int n;
in vec4 v;
out vec4 color;

vec4 sum = vec4(0.5);

void main() {
    for (int i = 0; i < n; i++) sum += sum.yzwx * v;
    color = sum;
}
