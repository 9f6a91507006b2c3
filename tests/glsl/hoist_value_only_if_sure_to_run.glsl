// A test, a loop, a `return` or a `discard` may skip each later value.
// forbid: float value
// options: {"passes": ["BranchValueHoister"]}
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform float table[4];

void main() {
    color = v;
    if (v.w > 0.5) {
        color += vec4(sin(v.x), cos(v.y), exp(v.z), tan(v.w));
    }
    color.x += v.x > y ? sin(v.x) : 0.0;
    while (color.y + cos(v.y) < -9.0 && color.x < 0.0) color.y++;
    if (v.y > x) return;
    color.z += exp(v.z);
    if (n >= 0 && n < 4) color.z *= table[n] * 2.0;
    if (n < 0 || n > 3) discard;
    color.w += tan(v.w) + table[n] * 2.0;
}
