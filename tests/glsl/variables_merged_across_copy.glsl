// options: {"disable": ["FunctionInliner"]}
// The copy and its source never hold different values that are both needed.
// forbid: copy
#version 330
uniform float x;
uniform int n;
in vec4 v;
out vec4 color;

vec4 spun(vec4 start) {
    vec4 copy = start;
    for (int i = 0; i < n; i++) copy = sin(copy.yzwx);
    return copy;
}

void main() {
    color = spun(v) + spun(v * x);
}
