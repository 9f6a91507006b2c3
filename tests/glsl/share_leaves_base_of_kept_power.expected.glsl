#version 330

in vec4 position;
invariant gl_Position;

void main() {
    gl_Position = position * pow(abs(position.x), 2.0);
}
