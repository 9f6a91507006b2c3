#version 300 es
precision highp float;

out vec4 color;
uniform mediump vec3 given;

void main() {
    mediump vec3 unit = normalize(given + 2.0);
    color = vec4(normalize(unit) + unit + normalize(normalize(given.zyx + 3.0)), 1.0);
}
