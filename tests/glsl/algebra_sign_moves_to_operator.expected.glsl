#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(sin(8.0 - v.x * 7.0), cos(y - 2.0 * v.y * x), exp(x + v.z * y * 3.0), 1.0);
}
