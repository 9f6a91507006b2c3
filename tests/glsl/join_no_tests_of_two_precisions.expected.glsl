#version 300 es
precision highp float;

uniform float x;
in vec4 v;
out vec4 color;
const float k = 0.3337;

void main() {
    mediump vec2 rough = v.xy * x;
    color = vec4(rough.x < k ? v.z : 0.0, rough.y < 0.6671 ? v.w : 0.0, rough);
}
