// options: {"minify": true}
// `second` may take the place of `first`, but not of `kept`.
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float kept = sin(v.w * x + y), first = sin(v.x * x + y);
    color = vec4(first, first * first, kept, first);
    for (int i = 0; i < n; i++) color *= first;
    float second = cos(color.x * x + y);
    color += vec4(second, second * kept, second, kept);
}
