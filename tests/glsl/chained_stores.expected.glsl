#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v * x + 2.0;
    if (y > 0.0) {
        int i;
        ivec2 pair = ivec2(7);
        pair[n & 1] = i = n * n;
        color.x += float(pair.x + pair.y + i);
    }
}
