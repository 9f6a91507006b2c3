// options: {"unroll": 4}
// A `break` skips the later copies and the step, and a `continue` only the rest of its own.
// forbid: for (
#version 330
in vec4 v;
out vec4 color;

void main() {
    int i;
    color = v;
    for (i = 0; i < 3; i++) {
        if (color.x > 0.8) break;
        color.x += 0.2;
        if (color.y > 0.6) continue;
        color.y += 0.3;
    }
    color.w = float(i);
}
