#version 450

in vec4 v;
out vec4 color;

void main() {
    float value = sin(v.x * v.y);
    color = vec4(value + v.z, value * v.w, 0.0, 1.0);
}
