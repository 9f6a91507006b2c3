// A driver may round what `clamp` gives, but not the value that it is compared with.
// forbid: clamp
#version 300 es
precision highp float;
in vec4 v;
out vec4 color;

uniform mediump vec2 at;

void main() {
    color = v;
    if (at.x >= 0.0 && at.x <= 1.0 && at.y >= 0.0 && at.y <= 1.0) color = -v;
}
