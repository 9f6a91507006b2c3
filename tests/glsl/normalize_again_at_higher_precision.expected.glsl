#version 300 es
precision highp float;

in vec4 v;
out vec4 color;
const vec3 k = vec3(-1.0, 1.0, 1.0);

void main() {
    mediump vec3 given = v.xyz + 2.0;
    mediump vec3 rough = normalize(given);
    vec3 widened = normalize(given.zyx);
    color = vec4(normalize(widened) + widened + normalize(rough * k) + rough, 1.0);
}
