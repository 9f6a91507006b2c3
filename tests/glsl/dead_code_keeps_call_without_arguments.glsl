// A call with no arguments still writes what its function writes.
#version 300 es
precision highp float;
uniform float x, y;
in vec4 v;
out vec4 color;

vec3 light;

void occlude(float amount) { light *= amount; }

void shade() {
    light = v.xyz;
    occlude(x);
    light += y;
    occlude(1.0 - x);
    color = vec4(light, 1.0);
}

void main() { shade(); }
