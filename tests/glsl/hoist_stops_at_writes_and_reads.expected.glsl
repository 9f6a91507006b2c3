#version 330

uniform float x;
uniform int n;
uniform sampler2D image;
in vec4 v;
out vec4 color;
uniform vec4 taps[4];

void main() {
    float gain = x;
    color = v;
    for (int i = 0; i < n && n < 4; i++) {
        color += sin(gain);
        gain += color.x;
        color = color * textureLod(image, v.xy, 0.0) + taps[n];
    }
}
