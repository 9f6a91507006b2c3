#version 300 es
precision highp float;

in vec4 v;
out vec4 color;
uniform mediump vec2 rough;

void main() {
    color = vec4(mod(vec2(rough.x < 0.5 ? 100001.0 : 0.0, rough.y < 0.5 ? 100003.0 : 0.0) + floor(v.xy), 7.0), 0.0, 1.0);
}
