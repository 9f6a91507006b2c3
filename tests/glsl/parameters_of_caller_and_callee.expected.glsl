#version 300 es
precision highp float;

uniform float x;
uniform float y;
uniform sampler2D image;
in vec4 v;
out vec4 color;

void gather(inout float probe_a, float probe_b, inout float probe_c) {
    probe_a += texture(image, vec2(probe_b, probe_c)).x;
    probe_c *= 2.0;
}

float measured(float probe_a, float probe_b, float probe_c) {
    gather(probe_a, probe_b, probe_c);
    return probe_a + probe_c;
}

void main() {
    color = vec4(measured(v.x, v.y, v.z), measured(x, y, v.w), 0, 1);
}
