#version 300 es
precision highp float;

uniform sampler2D image;
in vec4 v;
out vec4 color;

vec4 depth(highp sampler2D source) {
    return texture(source, v.xy) * 1000.0;
}

void main() {
    color = depth(image);
}
