// The square of a short mediump vector loses most of its bits, and the second call mends that.
// expect: normalize(unit)
// expect: normalize(normalize(
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform mediump vec3 given;

void main() {
    mediump vec3 unit = normalize(given + 2.0);
    color = vec4(normalize(unit) + unit + normalize(normalize(given.zyx + 3.0)), 1.0);
}
