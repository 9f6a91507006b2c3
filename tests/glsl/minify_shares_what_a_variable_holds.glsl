// options: {"minify": true}
// match: \A(?!(?s:.*)x\*y(?s:.*)x\*y)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float area = x * y;
    color = v * area + area;
    color.x += x * y;
}
