// expect: abs(vec2(x, y))
// expect: x > 0.0 ? -x : x
// expect: exp2(-y)
// expect: v - x * v.wzyx
// expect: - 3.0 * y * v
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(x < 0.0 ? -x : x, y >= 0.0 ? y : -y, 1.0 / exp2(y), x > 0.0 ? -x : x);
    color *= v + -x * v.wzyx + -3.0 * y * v;
}
