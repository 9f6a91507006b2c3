// expect: vec4(value, vec2(
// expect: vec2(y > 0.5 ? x : 2.0)
// expect: exp2(-1.0 - x)
// expect: mat3(m)
// expect: mat2x3(m)
// expect: mat3x4(other)
// expect: ? 1.0 : -0.0
// expect: mat3(m[0].xyz, m[2].xyz, m[1].xyz)
// expect: mat2(m[0].yx, m[1].xy)
// expect: mat2(m[0].xy, other[1].xy)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform mat4 m, other;

void main() {
    color = vec4(x > y ? 1.0 : 0.0, y > 0.5 ? vec2(x) : vec2(2.0), exp2(-(x + 1.0)));
    color.xyz += mat3(m[0].xyz, m[1].xyz, m[2].xyz) * v.xyz;
    color.xyz += mat3(m[0].xyz, m[2].xyz, m[1].xyz) * v.xyz;
    color.xy += mat2(m[0].yx, m[1].xy) * v.xy + mat2(m[0].xy, other[1].xy) * v.zw;
    color.w += float(floatBitsToUint(x > y ? 1.0 : -0.0) >> 31u);
    color.xyz += mat2x3(m[0].xyz, m[1].xyz) * v.xy + mat3x4(other[0], other[1], other[2])[n & 1].xyz;
}
