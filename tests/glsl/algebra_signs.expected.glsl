#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(abs(vec2(x, y)), exp2(-y), x > 0.0 ? -x : x) * (v - x * v.wzyx - 3.0 * y * v);
}
