#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.xy, vec3(1.0, 2.0, 3.0));
}
