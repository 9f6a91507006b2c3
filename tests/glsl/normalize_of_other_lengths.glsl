// Dropping, repeating or scaling a lane changes the length, as does a mirror that is a matrix.
// expect: normalize(unit.xy)
// expect: normalize(unit.xxy)
// expect: normalize(unit * vec3(1.0, 2.0, -1.0))
// expect: normalize(unit * mat3(
// expect: normalize(x > y ?
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 unit = normalize(v.xyz + 2.0);
    color = vec4(normalize(unit.xy), unit.yz);
    color.xyz += normalize(unit.xxy) * normalize(unit * vec3(1.0, 2.0, -1.0));
    color.xyz += normalize(unit * mat3(1.0, 1.0, 1.0, -1.0, 1.0, 1.0, 1.0, 1.0, -1.0));
    color.xyz += normalize(x > y ? unit : vec3(1.0, 1.0, 0.0));
}
