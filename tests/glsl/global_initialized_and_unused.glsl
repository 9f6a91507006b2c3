// options: {"stage": "vert", "minify": true}
// Passes must not take turns at an initialized global for ever.
#version 120
attribute vec2 corner;
vec2 offset = vec2(0.0);
float unused = float(1);

void main() {
    gl_Position = vec4(offset, corner);
}
