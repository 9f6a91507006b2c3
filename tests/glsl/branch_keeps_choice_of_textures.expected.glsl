#version 330

uniform float x;
in vec4 v;
out vec4 color;
uniform sampler2D first;
uniform sampler2D second;

void main() {
    if (x > 0.5) {
        color = texture(first, v.xy);
    } else {
        color = texture(second, v.xy);
    }
}
