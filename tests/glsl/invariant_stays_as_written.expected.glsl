#version 300 es

uniform mat4 projection;
uniform mat4 view;
in vec4 position;
invariant gl_Position;

void main() {
    gl_Position = projection * view * position;
}
