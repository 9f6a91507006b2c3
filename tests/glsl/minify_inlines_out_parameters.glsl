// options: {"minify": true}
// forbid: inout
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void accumulate(vec2 terms, float weight, inout vec2 sum, inout vec2 squares) {
    vec2 term = terms * weight + terms.yx;
    sum += term;
    squares += term * term;
}

void main() {
    vec2 a = vec2(0.0), b = vec2(0.0), c = vec2(0.0), d = vec2(0.0);
    accumulate(v.xy, x, a, b);
    accumulate(v.zw, y, c, d);
    color = vec4(a * d, b - c);
}
