// options: {"minify": true}
// expect: vec2(1.5,3)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

struct S { float a; int b; vec2 c; };

void main() {
    S items[2];
    items[0] = S(x, 1, v.xy);
    items[1] = S(y, 0, v.zw);
    color = vec4(dot(S(3.0, 3, vec2(1.5, 3.0)).c, v.xy), items[n & 1].a, items[n & 1].b, 1.0);
}
