#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float last = 0.0;
    color = v;
    for (int i = 0; i < n; i++) {
        last = sin(color.x);
        if (color.y > 0.7) {
            break;
        }
        color.xy += vec2(last, 0.3);
        last = 1.0;
    }
    color.w = last;
}
