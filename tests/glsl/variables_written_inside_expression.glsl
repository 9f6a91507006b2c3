// options: {"minify": true}
// Both are written within one statement, so they cannot be one variable.
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float first = sin(v.x * x + y), second = 0.0;
    color = vec4(first, first * first, first, 1.0);
    color.x += (second = cos(v.y)) * 2.0 + first;
    for (int i = 0; i < n; i++) color *= second;
}
