#version 330

uniform float x;
uniform float y;
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 value = texture(image, v.xy * x);
    float value_1 = v.x * y;
    color = value * sin(value_1);
    if (v.z > 0.5) {
        color += cos(value_1) * value;
    }
}
