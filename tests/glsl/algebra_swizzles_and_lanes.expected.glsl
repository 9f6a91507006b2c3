#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.xy, v.zw * x);
}
