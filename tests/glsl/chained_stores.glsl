// forbid: unread
// expect: color = v * x + 2.0;
// match: \[.*\] = \w+ = 
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec4 unread, kept;
    float zero, one;
    one = zero = 1.0;
    kept = unread = v * x;
    color = kept + (zero + one);
    if (y > 0.0) {
        int i;
        ivec2 pair = ivec2(7);
        pair[n & 1] = i = n * n;
        color.x += float(pair.x + pair.y + i);
    }
}
