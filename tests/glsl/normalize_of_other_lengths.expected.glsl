#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    vec3 unit = normalize(v.xyz + 2.0);
    color = vec4(normalize(unit.xy), unit.yz);
    color.xyz = color.xyz + normalize(unit.xxy) * normalize(unit * vec3(1.0, 2.0, -1.0)) + normalize(unit * mat3(1.0, 1.0, 1.0, -1.0, 1.0, 1.0, 1.0, 1.0, -1.0)) + normalize(x > y ? unit : vec3(1.0, 1.0, 0.0));
}
