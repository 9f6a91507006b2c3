#version 330

in vec4 v;
out vec4 color;

void main() {
    color = vec4(fract(v.x), max(sqrt(abs(v.y)), 0.0), min(abs(v.z), 0.5), 1.0);
}
