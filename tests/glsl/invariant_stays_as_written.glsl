// options: {"stage": "vert", "fast_math": true}
// expect: projection * view * position
// expect: invariant gl_Position
#version 300 es
uniform mat4 projection, view;
in vec4 position;
invariant gl_Position;

void main() {
    gl_Position = projection * view * position;
}
