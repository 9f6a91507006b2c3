#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    struct S { vec2 a; };
    S outer[2] = S[2](S(v.xy), S(v.zw));
    {
        struct S { int a; };
        S inner[2] = S[2](S(1), S(n));
        color = vec4(outer[n & 1].a, inner[n & 1].a, 1.0);
    }
}
