// The lanes of the earlier value are not those of the vector.
// options: {"passes": ["BranchSimplifier"]}
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    color.yx = vec2(1.0, 2.0);
    if (v.z > x) color.x = 3.0;
}
