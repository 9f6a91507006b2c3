#version 300 es
precision highp float;

in vec4 v;
out vec4 color;

void main() {
    color = v;
    bool hoisted = !(v.x > 0.5);
    bool hoisted_1 = v.y > 0.3;
    for (int i = 0; i < 3; i++) {
        if (hoisted) {
            color.x += 1.0;
        }
        if (hoisted_1) {
            continue;
        }
        color.y += 1.0;
    }
}
