#version 400

in vec4 v;
out vec4 color;

void main() {
    color = v + gl_SamplePosition.x;
}
