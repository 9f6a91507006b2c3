// options: {"minify": true}
// match: highp float (\w)=a\*a
#version 300 es
precision mediump float;
uniform float a;
out vec4 color;

void main() {
    highp float square = a * a;
    color = vec4(square * a, sin(square), 0.0, 1.0);
}
