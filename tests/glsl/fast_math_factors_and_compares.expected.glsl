#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(x * (y + v.w));
    if (v.x < y) {
        color.y = dot(v.xy, vec2(0.2, 0.7)) + v.z * 0.1;
    }
    if (v.z * -2.0 < -1.0) {
        color.z = v.w * 0.5 + 2.5;
    }
}
