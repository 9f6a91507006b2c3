#version 450
in vec4 v;
out vec4 color;

void main() {
    color = vec4(sin(v.x * v.y) + v.z, sin(v.x * v.y) * v.w, 0.0, 1.0);
}
