// A NaN fails both `<` and `>=`, and is the one value unequal to itself.
// forbid: >=
// expect: x != x
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.x < y) {} else color = sin(v);
    if (x != x) discard;
}
