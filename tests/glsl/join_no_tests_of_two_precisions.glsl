// The second test is at mediump, where its bound rounds.
// forbid: mix(
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    mediump vec2 rough = v.xy * x;
    const highp float bound = 0.3337;
    color = vec4(rough.x < bound ? v.z : 0.0, rough.y < 0.6671 ? v.w : 0.0, rough);
}
