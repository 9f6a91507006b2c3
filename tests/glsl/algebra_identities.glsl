// forbid: 1.0
// forbid: 0.0
// forbid: /
// forbid: pow
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    vec4 scaled = (v * 1.0 + 0.0) / 4.0 - -v.wzyx + sin(v) * 0.0;
    color = mat4(1.0) * scaled + pow(x, 2.0) + mix(x, y, 0.0);
}
