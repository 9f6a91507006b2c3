// One lane at a time, the second store would read the first.
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 pair = vec2(v.x, v.y);
    for (int i = 0; i < n; i++) pair = vec2(pair.y, pair.x + 1.0);
    color = vec4(pair.x, 0.0, pair.y, 1.0);
}
