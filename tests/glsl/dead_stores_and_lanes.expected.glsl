#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    vec2 parts = v.xz * vec2(x, y);
    color = vec4(parts, parts.y + 1.0, parts.x);
}
