#version 330
in vec2 position;
out vec2 uv;
out float distanceToEye;

void main() {
    uv = position * 0.5 + 0.5;
    distanceToEye = 1.0 + 9.0 * uv.y;
    gl_Position = vec4(position, 0.0, 1.0);
}
