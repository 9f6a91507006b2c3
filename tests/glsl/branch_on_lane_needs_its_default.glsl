// The old lane is not a constant, has been changed since, or is changed by the test.
// expect: first.y = 3.0
// expect: second.y = 4.0
// expect: third.y = 5.0
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 first = vec2(1.0, v.x * y), second = vec2(0.0), third = vec2(0.0);
    if (v.z > x) first.y = 3.0;
    for (int i = 0; i < n; i++) second += v.xy;
    if (v.w > x) second.y = 4.0;
    if (third.y++ > v.y) third.y = 5.0;
    color = vec4(first * third, second);
}
