#version 330

out vec4 color;
uniform mat4 view;
uniform mat2x4 wide;

void main() {
    color = vec4(0.0, 1.0, 0.0, 0.0) * view + view * vec4(1.0, 0.0, 0.0, 1.0) - view[3] * (wide[1] * 2.0);
}
