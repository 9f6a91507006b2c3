// forbid: pow
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = v * pow(abs(v.x), 2.0);
}
