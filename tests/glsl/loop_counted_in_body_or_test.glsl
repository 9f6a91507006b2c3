// options: {"unroll": 4}
// forbid: while
// forbid: for (
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    int i = 0;
    while (i < 1) {
        color += x;
        i++;
    }
    do {
        i += 2;
        color *= float(i) - y;
    } while (i < 4);
    while (i-- > 3) {
        if (color.x > y) continue;
        color = color.yzwx + float(i);
    }
    do color.x += 1.0; while (i > 100);
    color.w += float(i);
}
