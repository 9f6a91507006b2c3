// options: {"unroll": 8}
// expect: i < 3;
// expect: j < 4;
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    int i = 0;
    while (i < 3) {
        color += 1.0;
        if (color.x < 4.0) continue;
        i++;
    }
    int j = 0, stride = 1;
    while (j < 4) {
        j += stride;
        if (color.y > y) stride = 2;
        color *= 0.5;
    }
}
