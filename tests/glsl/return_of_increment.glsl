// options: {"disable": ["FunctionInliner"]}
// As a value, `count += 1` is not `count++`.
#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

int count;

int next() { return count += 1; }

void main() {
    count = n;
    int first = next();
    color = vec4(first, next(), v.xy);
}
