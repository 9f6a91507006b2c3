#version 330
uniform int n;
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 texel = texture(image, v.xy);
    color = vec4(texel.xy * texel.yx, texel[n & 3], 1.0);
}
