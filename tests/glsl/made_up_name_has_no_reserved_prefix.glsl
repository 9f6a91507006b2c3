// forbid:  webgl_
// forbid:  gl_y
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform vec2 webgl, gl;

void main() {
    color = v;
    for (int i = 0; i < n; i++) color = sin(color * webgl.y + gl.y);
}
