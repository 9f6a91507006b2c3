#version 330

uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec2 texel = texture(image, v.xy).xy;
    color = vec4(texel * texel.yx, texel.x, 1.0);
}
