#version 330

uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 texel = texture(image, v.xy);
    if (v.z > 0.5) {
        discard;
    }
    color = texel;
}
