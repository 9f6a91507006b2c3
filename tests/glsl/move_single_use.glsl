// forbid: sum
// forbid: scaled
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    float sum = x + y;
    float scaled = sum * v.x;
    color = vec4(scaled);
}
