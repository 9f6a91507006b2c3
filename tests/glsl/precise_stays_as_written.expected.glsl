#version 450

in vec4 v;
out vec4 color;

void main() {
    precise float sum = v.x * 3.0 * 5.0 + 0.0;
    color = vec4(sum);
}
