#version 330

uniform float x;
uniform float y;
out vec4 color;

void main() {
    color = vec4(max(x, 2.0), y * 3.0, 0.0, 2.0);
    color.z = float(mix(x, y, 0.5) > 0.5);
}
