#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    vec2 c = sin(v.xy);
    if (c.x > 0.4) {
        c = c.yx * x;
        color = c.xxyy;
    } else {
        c = c.yx * x;
        color = c.yxyx;
    }
    color.w += c.x;
}
