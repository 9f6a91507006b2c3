#version 330

uniform vec4 limits[2];
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.x > 0.5 ? v.y > 0.5 ? 1.0 : limits[0].x * limits[1].y : limits[0].x * limits[1].y);
}
