// The operand changes in between, or the first use does not always run.
// options: {"disable": ["BranchValueHoister"]}
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 p = v.xy * x;
    color = vec4(sin(p.x * p.y));
    if (v.z > 0.5) p.y += cos(v.w * y);
    color.y = sin(p.x * p.y) + cos(v.w * y);
    for (int i = 0; i < n; i++) {
        color.z += sin(p.x * p.y);
        p.x += 0.5;
    }
}
