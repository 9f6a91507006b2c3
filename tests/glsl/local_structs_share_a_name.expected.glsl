#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;
struct S {
    vec2 a;
};
struct S_1 {
    int a;
};

void main() {
    S outer[2] = S[2](S(v.xy), S(v.zw));
    S_1 inner[2] = S_1[2](S_1(1), S_1(n));
    int value = n & 1;
    color = vec4(outer[value].a, inner[value].a, 1.0);
}
