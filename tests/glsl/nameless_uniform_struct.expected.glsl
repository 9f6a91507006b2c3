#version 330

uniform struct { float gain; vec2 offset; } near, far;
in vec4 v;
out vec4 color;

void main() {
    color = v * (near == far ? near.gain : far.offset.x);
}
