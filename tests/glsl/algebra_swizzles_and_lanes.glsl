// expect: v.zw * x
// forbid: .wzyx
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    vec2 picked = vec4(v.wzyx.zw, x, y).yx;
    color = vec4(picked, v.z * x, v.w * x);
}
