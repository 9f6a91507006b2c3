// options: {"disable": ["FunctionInliner"]}
// Every call passes the same uniform, but the function changes its copy.
#version 330
uniform int n;
in vec4 v;
out vec4 color;

uniform float weights[2];

float bumped(float copy[2], int at) {
    copy[at] += 1.0;
    return copy[0] * copy[1];
}

void main() {
    color = vec4(bumped(weights, n & 1), bumped(weights, int(v.x > 0.5)), 0.0, 1.0);
}
