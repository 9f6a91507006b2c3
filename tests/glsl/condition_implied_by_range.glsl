// forbid: n > 1
// forbid: n == 2
// forbid: x < 0.5
// expect: n > 4
// expect: x > 1.0
// expect: y >= 2.0
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (n > 3 && x >= 1.0) {
        color += y;
        if (n > 1) color *= color;
        if (n == 2) color = color.wzyx;
        if (x < 0.5) color = -color;
        if (n > 4) color += 1.0;
        if (x > 1.0) color *= 3.0;
    }
    // A NaN fails both tests.
    if (y < 2.0) {
        color.x += 1.0;
    } else if (y >= 2.0) {
        color.y += 1.0;
    }
}
