#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 pair = v.xy;
    for (int i = 0; i < n; i++) {
        pair = vec2(pair.y, pair.x + 1.0);
    }
    color = vec4(pair.x, 0.0, pair.y, 1.0);
}
