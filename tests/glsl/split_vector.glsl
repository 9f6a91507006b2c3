// forbid: vec4 texel
#version 330
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 texel = texture(image, v.xy);
    color = vec4(texel.xy * texel.yx, texel.x, 1.0);
}
