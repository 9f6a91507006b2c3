// options: {"minify": true}
// expect: x*y*(x*y)
// match: sin\(-(\w)\)\+cos\(\1\)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float product = x * y;
    color = v * (product * product);
    float wave = fract(v.x * 3.0 + y);
    float opposite = -wave;
    if (n > 1) color.x += sin(opposite) + cos(opposite);
    color.y += wave;
}
