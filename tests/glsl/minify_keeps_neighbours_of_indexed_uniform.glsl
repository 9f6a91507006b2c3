// options: {"minify": true}
// cannot run: it reads past an array
// match: taps\[2\];uniform float after;uniform bool last;
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform vec4 taps[2];
uniform float after;
uniform bool last;

void main() {
    color = last ? taps[n] * after : v;
}
