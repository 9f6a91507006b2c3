// options: {"minify": true}
// expect: color.p=sin(color.s)
// expect: color=vec4(color.ts,
// expect: color=vec4(x,color.tp,y)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < n; i++) {
        color *= color;
        if (v.x > 0.25) color = vec4(color.xy, sin(color.x), color.w);
        if (v.y > 0.25) color = vec4(color.yx, cos(color.x), color.w);
        if (v.z > 0.5) color = vec4(x, color.yz, y);
    }
}
