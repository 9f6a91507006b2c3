#version 300 es
precision highp float;

uniform float x;
in vec4 v;
out vec4 color;
float level;

float scaled(inout float value) {
    level = 5.0;
    return value * x;
}

void main() {
    level = v.x;
    float result = scaled(level);
    color = vec4(result, level, 0.0, 1.0);
}
