#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v;
    bool hoisted = v.x > 0.5;
    for (int i = 0; i < 4; i++) {
        if (hoisted) {
            i++;
        }
        color.x += 1.0;
    }
    if (!(v.y > 1.0)) {
        color.y = v.y + 0.4;
    }
    if (!(color.y > 1.0)) {
        color.y += 0.4;
    }
    if (!(color.y > 1.0)) {
        color.y += 0.4;
    }
    if (!(color.y > 1.0)) {
        color.y += 0.4;
    }
}
