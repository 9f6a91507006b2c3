// Reading an unset variable may give zero, but that does not make a store of zero useless.
// expect: = 0.0;
#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float sum;
    sum = 0.0;
    for (int i = 0; i < n; i++) sum += sin(sum + v.x);
    color = vec4(sum, v.yzw);
}
