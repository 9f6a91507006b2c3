#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    vec4 c = sin(v);
    c.x = c.w * x;
    c.y = c.x + c.z;
    if (c.y > 0.5) {
        c.w += 1.0;
    }
    c.z = y;
    color = c;
}
