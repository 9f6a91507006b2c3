// expect: mix(
// expect: lessThan(
// expect: x > y ? v.xy : v.wz
// expect: v.w * vec3(1.0, 256.0, 65536.0)
// forbid: if (
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 phase = vec3(0.0);
    if (v.x < x) phase.x = 3.0;
    if (v.y < x) phase.y = 3.0;
    if (v.z < x) phase.z = 3.0;
    color.xyz = phase + vec3(v.w, v.w * 256.0, v.w * 65536.0) * 0.0001;
    color.xy *= vec2(x > y ? v.x : v.w, x > y ? v.y : v.z);
    color.w = 1.0;
}
