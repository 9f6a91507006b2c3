// The body never reaches its end, but a `continue` starts it again.
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = v;
    while (true) {
        color.x += 0.4;
        if (color.x < 1.5) continue;
        break;
    }
}
