// options: {"stage": "vert"}
// The power stays as it is, so a variable for its base would only be moved back.
// expect: pow(abs(position.x), 2.0)
#version 330
in vec4 position;
invariant gl_Position;

void main() {
    gl_Position = position * pow(abs(position.x), 2.0);
}
