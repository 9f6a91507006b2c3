#version 330

uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    color = textureLod(image, v.xy, 1.75);
}
