#version 450

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    precise vec2 scaled = vec2(v.x * x + y, v.y * x + y);
    color = scaled.xxyy;
}
