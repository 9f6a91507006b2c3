#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 first = vec2(1.0, v.x * y);
    vec2 second = vec2(0.0);
    vec2 third = vec2(0.0);
    if (v.z > x) {
        first.y = 3.0;
    }
    for (int i = 0; i < n; i++) {
        second += v.xy;
    }
    if (v.w > x) {
        second.y = 4.0;
    }
    if (third.y++ > v.y) {
        third.y = 5.0;
    }
    color = vec4(first * third, second);
}
