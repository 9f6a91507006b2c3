// options: {"minify": true}
// match: vec4 \w=m\*v;
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform mat4 m;

void main() {
    vec4 moved = m * v;
    color = moved * sin(moved);
}
