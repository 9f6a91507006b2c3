// The same test twice gives two answers.
#version 330
in vec4 v;
out vec4 color;

void main() {
    float level = v.x;
    color = v;
    if ((level -= 0.3) > 0.0) {
        color.x = 2.0;
        if ((level -= 0.3) > 0.0) color.y = 3.0;
    }
}
