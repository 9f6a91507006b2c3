// expect: normalize(unit)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 unit = normalize(v.xyz + 2.0);
    vec3 sum = (unit *= x) + normalize(unit);
    color = vec4(sum * sum + unit, 1.0);
}
