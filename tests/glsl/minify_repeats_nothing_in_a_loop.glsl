// options: {"minify": true}
// forbid: +=x*y
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float product = x * y;
    color = v * product;
    for (int i = 0; i < n; i++) color.x += product, color *= 0.5;
}
