#version 300 es
// One direction of a Gaussian blur, which works out its own kernel.
precision highp float;

const int RADIUS = 4;
const float SIGMA = 2.0;

uniform sampler2D image;
uniform vec2 stride;
in vec2 uv;
out vec4 color;

float gaussian(float offset) { return exp(-offset * offset / (2.0 * SIGMA * SIGMA)); }

float kernelSum() {
    float sum = 0.0;
    for (int i = -RADIUS; i <= RADIUS; i++) sum += gaussian(float(i));
    return sum;
}

vec4 premultiplied(vec4 texel) { return vec4(texel.rgb * texel.a, texel.a); }

void main() {
    vec4 sum = vec4(0.0);
    for (int i = -RADIUS; i <= RADIUS; i++) {
        float weight = gaussian(float(i)) / kernelSum();
        sum += premultiplied(texture(image, uv + stride * float(i) / 256.0)) * weight;
    }
    color = sum;
}
