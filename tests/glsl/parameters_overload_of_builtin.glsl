// options: {"disable": ["FunctionInliner"]}
// Without its unused parameter, the overload would redefine the built-in.
#version 100
precision highp float;
uniform float x, y;
varying vec4 v;

float fract(float value, float unused) { return value - floor(value * x); }

void main() {
    gl_FragColor = vec4(fract(v.x, y), fract(v.y, x), 0.0, 1.0);
}
