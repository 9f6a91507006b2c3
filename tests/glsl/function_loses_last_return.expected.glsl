#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

float coverage() {
    discard;
    return 0.0;
}

void main() {
    color = v;
    if (v.x > 0.5) {
        color.x = coverage();
    }
}
