// With only literals to choose from, Mesa would run `mix` at the precision of the tests.
// forbid: mix(
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform mediump vec2 rough;

void main() {
    vec2 far = vec2(rough.x < 0.5 ? 100001.0 : 0.0, rough.y < 0.5 ? 100003.0 : 0.0);
    color = vec4(mod(far + floor(v.xy), 7.0), 0.0, 1.0);
}
