// forbid: else
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    if (v.x > 0.5) {
        color = sin(v);
        color.x = x;
        color *= y;
    } else {
        color = sin(v);
        color.x = 1.0;
        color *= y;
    }
}
