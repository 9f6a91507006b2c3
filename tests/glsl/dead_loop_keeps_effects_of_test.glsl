// The loops never start, but each first test still runs once.
// forbid: for
// forbid: while
#version 330
in vec4 v;
out vec4 color;

float tests;

bool note() {
    tests += v.y;
    return v.z > 0.5;
}

void main() {
    tests = v.x;
    color = v;
    for (int i = 5; (tests *= 2.0, i < 3); i++) color += 1.0;
    for (int i = 5; note() && i < 3; i++) color += 2.0;
    int count = 4;
    while (count++ < 4) color += 3.0;
    color.xy = vec2(tests, count);
}
