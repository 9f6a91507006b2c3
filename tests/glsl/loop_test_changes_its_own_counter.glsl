// `i < 3` would fail for the initial 5, but the test resets `i` first.
// expect: for
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    int trips = 0;
    for (int i = 5; (i = trips + (n & 1), i < 3); trips++) color += 1.0;
}
