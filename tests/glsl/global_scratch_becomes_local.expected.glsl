#version 330

uniform float x;
in vec4 v;
out vec4 color;
float calls = 0.0;

vec4 spun(vec4 start) {
    vec4 scratch = sin(start);
    calls += 1.0;
    return scratch * scratch.yzwx + calls;
}

void main() {
    color = spun(v);
    color += spun(v * x);
}
