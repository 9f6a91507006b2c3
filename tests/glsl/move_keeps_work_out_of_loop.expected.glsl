#version 330

uniform int n;
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 texel = texture(image, v.xy);
    color = v;
    for (int i = 0; i < n; i++) {
        color = color.yzwx * texel;
    }
}
