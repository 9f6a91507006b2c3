// The first store is all that runs before the `return`.
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.w > 0.7) color = -v;
    color.x = x;
    if (v.y > 0.5) return;
    color.y = y;
}
