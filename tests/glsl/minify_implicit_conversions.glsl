// options: {"minify": true}
// A literal loses its point only where the operation stays a float one.
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(float(n) / 2.0, 1.0 / float(n + 9), (v.x > 0.5 ? 1.0 : 2.0) / 4.0, 1.0);
    color.w = clamp(float(n + 1), 0.0, 3.0) / 2.0 + float(n / 2) * v.y;
}
