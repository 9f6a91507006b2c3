// options: {"unroll": 8}
// A body that moves its counter or jumps decides the trips itself.
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 4; i++) {
        if (v.x > 0.5) i++;
        color.x += 1.0;
    }
    for (int i = 0; i < 4; i++) {
        if (color.y > 1.0) continue;
        color.y += 0.4;
    }
}
