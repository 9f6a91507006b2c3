// options: {"disable": ["FunctionInliner"]}
// Only `scratch` is set before it is read; `calls` lives from one call to the next.
// expect:     vec4 scratch
#version 330
uniform float x;
in vec4 v;
out vec4 color;

vec4 scratch;
float calls = 0.0;

vec4 spun(vec4 start) {
    scratch = sin(start);
    calls += 1.0;
    return scratch * scratch.yzwx + calls;
}

void main() {
    color = spun(v);
    color += spun(v * x);
}
