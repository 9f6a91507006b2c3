#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;
int count;

int next() {
    return ++count;
}

void main() {
    count = n;
    int first = next();
    color = vec4(first, next(), v.xy);
}
