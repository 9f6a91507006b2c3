// `float(flags)` is the first flag alone.
// expect: lessThan(v, v.yzwx))
#version 300 es
precision highp float;
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = mix(v, v.wzyx, float(lessThan(v, vec4(0.5))));
    color += mix(v, v * x, vec4(lessThan(v, v.yzwx)));
}
