// expect: normalize(widened)
// expect: normalize(rough * 
#version 300 es
precision highp float;
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    mediump vec3 given = v.xyz + 2.0;
    mediump vec3 rough = normalize(given);
    vec3 widened = normalize(given.zyx);
    const vec3 mirror = vec3(-1.0, 1.0, 1.0);
    color = vec4(normalize(widened) + widened + normalize(rough * mirror) + rough, 1.0);
}
