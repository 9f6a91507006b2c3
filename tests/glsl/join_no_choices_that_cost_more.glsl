// The lanes would have to be gathered, or both of two long arms computed.
// forbid: mix(
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color.xy = vec2(x < v.x ? v.z : 0.0, y < v.y ? v.w : 0.0);
    color.zw = vec2(v.x < x ? sin(exp(v.z * y) + x) : 0.0, v.y < x ? sin(exp(v.w * y) + x) : 0.0);
}
