#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;
uniform mat4 m;
uniform mat4 other;

void main() {
    bool value = x > y;
    color = vec4(value, vec2(y > 0.5 ? x : 2.0), exp2(-1.0 - x));
    color.xyz = color.xyz + mat3(m) * v.xyz + mat3(m[0].xyz, m[2].xyz, m[1].xyz) * v.xyz;
    color.xyw += vec3(mat2(m[0].yx, m[1].xy) * v.xy + mat2(m[0].xy, other[1].xy) * v.zw, floatBitsToUint(value ? 1.0 : -0.0) >> 31u);
    color.xyz += mat2x3(m) * v.xy + mat3x4(other)[n & 1].xyz;
}
