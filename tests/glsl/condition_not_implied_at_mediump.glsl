// expect: v.x > 1.0)
#version 300 es
precision mediump float;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.x >= 1.0001) {
        color *= color;
        if (v.x > 1.0) color = color.wzyx;
    }
}
