// options: {"minify": true}
// Within another loop, the copies would multiply.
// match: \A[^(]*main\(\)\{color=[^{]*;for\([^)]*\)for\(
// forbid: ;for(int t=1
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 1; i <= 2; i++) color += sin(color.yzwx * float(i) + x) * cos(color.wzyx - y);
    for (int i = 0; i < 2; i++)
        for (int j = 1; j <= 2; j++) color *= cos(color.zwxy * float(j) - y) + sin(color.yxwz + x);
}
