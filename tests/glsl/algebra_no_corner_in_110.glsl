// expect: mat3(m[0].xyz, m[1].xyz, m[2].xyz)
#version 110
uniform mat4 m;
varying vec4 v;

void main() {
    gl_FragColor = vec4(mat3(m[0].xyz, m[1].xyz, m[2].xyz) * v.xyz, 1.0);
}
