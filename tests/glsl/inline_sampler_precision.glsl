// The parameter makes the texels highp, and the uniform is lowp.
// expect: highp sampler2D
#version 300 es
precision highp float;
uniform sampler2D image;
in vec4 v;
out vec4 color;

vec4 depth(highp sampler2D source, vec2 at) { return texture(source, at) * 1000.0; }

void main() {
    color = depth(image, v.xy);
}
